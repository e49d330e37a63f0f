package regress

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// benchPattern is a pattern of "go test -bench". There "|" binds less tightly than "/",
// so "A|B/x" is all of A, and x of B.
type benchPattern []alternative

type alternative struct {
	function *regexp.Regexp
	within   string // the levels below the function, each after its slash
}

func parseBenchPattern(text string) (pattern benchPattern, err error) {
	for _, path := range splitOutsideBrackets(text, '|') {
		levels := splitOutsideBrackets(path, '/')
		for i, level := range levels {
			names, err := regexp.Compile(strings.Map(spaceToUnderscore, level))
			if err != nil {
				return nil, fmt.Errorf("--bench: %w", err)
			}
			if i == 0 {
				pattern = append(pattern, alternative{names, path[len(level):]})
			}
		}
	}
	return pattern, nil
}

// narrowedTo returns a pattern that runs what p runs of one function, or "" if that is nothing.
// The alternatives keep their order, as the testing package goes by the first that matches.
func (p benchPattern) narrowedTo(function string) string {
	var paths []string
	for _, a := range p {
		if a.function.MatchString(function) {
			paths = append(paths, "^"+function+"$"+a.within)
		}
	}
	return strings.Join(paths, "|")
}

// splitOutsideBrackets splits a regular expression where the testing package does.
func splitOutsideBrackets(text string, separator byte) (parts []string) {
	start, classes, groups := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[':
			classes++
		case c == ']':
			classes = max(0, classes-1)
		case classes > 0:
		case c == '(':
			groups++
		case c == ')':
			groups--
		case c == separator && groups == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

func spaceToUnderscore(r rune) rune {
	if unicode.IsSpace(r) {
		return '_'
	}
	return r
}
