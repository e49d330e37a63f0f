package catalog

import (
	"cmp"
	"regexp"
	"strings"
)

// rewrites take out of a game record, in this order, what is not a move.
var rewrites = []struct {
	found *regexp.Regexp
	by    string
}{
	{regexp.MustCompile(`\{[^{}]*\}`), " "},                                  // a comment
	{regexp.MustCompile(`[\x{AD}\x{200B}\x{2060}\x{FEFF}]`), ""},             // invisible marks
	{regexp.MustCompile(`[\s\p{Z},;"'“”‘’\[\]!?]+`), " "},                    // lists, quotes, praise and blame
	{regexp.MustCompile(`…`), "..."},                                         // as a word processor joins them
	{regexp.MustCompile(`[\p{Pd}−]+>?|[→⇒>×]`), "-"},                         // dashes and arrows
	{regexp.MustCompile(`(^| )(1-0|0-1|1/2-1/2|½-½|\*) *$`), ""},             // the result
	{regexp.MustCompile(`(?i)([a-z]\d+) ?\(?([aw])\)?( |-|$)`), "$1$2$3"},    // a capture's letter, set apart
	{regexp.MustCompile(`(?i) ?- ?| to `), "-"},                              // spaces within a move
	{regexp.MustCompile(`(?i)(\d[aw]?)x([a-z])`), "$1-$2"},                   // x for a capture
	{regexp.MustCompile(`(?i)([a-z]\d+[aw]?|[a-z]{2})[.#+]+( |$)`), "${1} "}, // a full stop, or the sign of a last move
}

// moveNumber matches "12.", "12...", "12)" and the dots that stand for a move left out.
var moveNumber = regexp.MustCompile(`^(?:(\d+)(?:\.+|[):])|\.{2,})`)

// bareMoves returns the moves of a game record, with only spaces between them. strayNumber
// is a move number that no move follows, if there is one.
func (g *Game) bareMoves(record string) (moves, strayNumber string) {
	for _, r := range rewrites {
		record = r.found.ReplaceAllString(record, r.by)
	}
	var words []string
	waiting := ""
	for word := range strings.FieldsSeq(record) {
		if m := moveNumber.FindStringSubmatch(word); m != nil {
			word = word[len(m[0]):]
			if m[1] != "" {
				strayNumber, waiting = cmp.Or(strayNumber, waiting), m[1]
			}
		}
		if g.MovesRunTogether {
			word = strings.ReplaceAll(word, "-", "")
		}
		if word != "" {
			words, waiting = append(words, word), ""
		}
	}
	return strings.Join(words, " "), cmp.Or(strayNumber, waiting)
}
