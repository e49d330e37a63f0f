package results

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// depthWords are what benchmarks call their depth, in order of preference. The words of
// one entry have an equal claim.
var depthWords = [][]string{{DepthKey}, {"ply", "plies", "cutoff"}, {"d"}}

// spelling finds the depth in a name, under one word: "depth=4", "depth_4", "Depth4", "4ply".
type spelling struct {
	key string
	// forms match the word with its number. Group 1 is all that names the depth, and 2 the number.
	forms []*regexp.Regexp
	// dashed holds the names, such as "Search/depth", whose "-4" is a depth and not GOMAXPROCS.
	dashed map[string]bool
	// guessed says that nobody named the key.
	guessed bool
}

// depthSpelling returns how the benchmarks of s spell their depth. For the usual key, that
// is with the first of [depthWords] that any of them has.
func (s *Set) depthSpelling(key string) (*spelling, error) {
	if key == "" || !utf8.ValidString(key) {
		return nil, errors.New("--depth-key is empty, or is not UTF-8")
	}
	if key != DepthKey {
		return s.spellingOf(key, false), nil
	}
	for _, words := range depthWords {
		var used []*spelling
		for _, word := range words {
			if sp := s.spellingOf(word, word != key); slices.ContainsFunc(s.Benchmarks, sp.finds) {
				used = append(used, sp)
			}
		}
		if len(used) > 1 {
			return nil, fmt.Errorf("%s: either %s or %s could be the depth in the names; say which with --depth-key", s.Source(), used[0].key, used[1].key)
		}
		if used != nil {
			return used[0], nil
		}
	}
	return s.spellingOf(key, false), nil
}

func (s *Set) spellingOf(key string, guessed bool) *spelling {
	first := []rune(key)[0]
	capital := regexp.QuoteMeta(strings.ToUpper(string(first)) + strings.TrimPrefix(key, string(first)))
	word := `(?i:(?:max_?)?` + regexp.QuoteMeta(key) + `)`
	const end = `(?:$|[^\d.\p{Ll}]|\.\D)`
	sp := &spelling{key: key, guessed: guessed, dashed: map[string]bool{}}
	forms := []string{`(?:^|\PL)(` + word + `=(\d+))` + end}
	if len(key) > 1 { // d4 is as likely to be a move
		forms = []string{
			`(?:^|\PL)(` + word + `(?:_?[=:]_?|[_/-])?(\d+))` + end,
			`((?:Max)?` + capital + `[=:_/-]?(\d+))` + end,
			`(?:^|[^\d.x])((\d+)[_-]?` + word + `)(?:$|[^\p{Ll}=])`,
		}
	}
	for _, form := range forms {
		sp.forms = append(sp.forms, regexp.MustCompile(form))
	}
	// At GOMAXPROCS=1 a name has no suffix, so "depth-4" loses its number to it. A true suffix
	// is the same throughout, or under -cpu 1,2 is missing once.
	endsInWord := regexp.MustCompile(`(?:(?:^|\PL)` + word + `|` + capital + `)$`)
	suffixes := map[string][]string{}
	for _, b := range s.Benchmarks {
		if len(b.Name) >= len(key) && strings.EqualFold(b.Name[len(b.Name)-len(key):], key) && endsInWord.MatchString(b.Name) {
			suffixes[b.Name] = append(suffixes[b.Name], b.Suffix)
		}
	}
	for name, all := range suffixes {
		sp.dashed[name] = !slices.Contains(all, "") && slices.Min(all) != slices.Max(all)
	}
	return sp
}

func (sp *spelling) finds(b *Benchmark) bool {
	_, _, depth := sp.split(b)
	return depth != "" && (!sp.guessed || strings.Trim(depth, "0123456789") == "")
}

// split takes the depth out of the name of b. It is empty if the name has none.
func (sp *spelling) split(b *Benchmark) (rest, suffix, depth string) {
	if sp.guessed && b.isOwnDepthless() { // the cutoff of a match is no depth of a search
		return "", "", ""
	}
	name, suffix := b.Name, b.Suffix
	if sp.dashed[name] {
		name, suffix = name+suffix, ""
	}
	before, after, exact := strings.Cut(name, "/"+sp.key+"=")
	depth, _, _ = strings.Cut(after, "/")
	rest = before + after[len(depth):]
	if exact && strings.Trim(depth, "0123456789") == "" {
		return rest, suffix, depth
	}
	for _, form := range sp.forms {
		if m := form.FindStringSubmatchIndex(name); m != nil {
			return rejoin(name[:m[2]], name[m[3]:]), suffix, name[m[4]:m[5]]
		}
	}
	return rest, suffix, depth
}

// rejoin closes the gap that the depth leaves in a name, with one separator or none.
func rejoin(before, after string) string {
	const separators = "/_,;-"
	if after == "" || after[0] == '/' {
		before = strings.TrimRight(before, separators)
	} else if before == "" || strings.ContainsAny(before[len(before)-1:], separators) {
		after = strings.TrimLeft(after, separators)
	}
	if before == "" && strings.HasPrefix(after, "/") {
		return "Search" + after
	}
	return cmp.Or(before+after, "Search")
}

func (b *Benchmark) isOwnDepthless() bool {
	base, _, _ := strings.Cut(b.Name, "/")
	return b.Package == Package && slices.Contains(ownDepthless, base)
}
