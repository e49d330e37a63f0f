package gametest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/plybench/plybench/core/game"
)

func (c *contract[P]) checkNotation() {
	notation, ok := c.game.(game.Notation[P])
	if !ok {
		return
	}
	text, names := resultOf(c, "Format", notation.Format), resultOf(c, "Moves", notation.Moves)
	switch {
	case text == "" || strings.ContainsAny(text, "\r\n"):
		failf("the text from Format must be one line, not %.60q", text)
	case len(names) != len(c.children):
		failf("there are %d successors, but Moves names %d", len(c.children), len(names))
	}
	checkNames(names)
	c.checkParsing(notation, names)
}

func checkNames(names []string) {
	named := make(map[string]bool, len(names))
	for _, name := range names {
		switch {
		case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }):
			failf("a name from Moves is %q, but it must be one word: spaces and commas separate the moves of a list", name)
		case named[name]:
			failf("two names from Moves are %q, but each move needs its own", name)
		}
		named[name] = true
	}
}

// mistypings are tried on ParseMove, which may refuse them but must not panic.
var mistypings = []string{"?", "0", "99", "z99", "a0-", "-", "é"}

// checkParsing reads back the names of the moves. ParseMove is often as slow as
// Successors, so past the start of a game it is given only two texts a position.
func (c *contract[P]) checkParsing(notation game.Notation[P], names []string) {
	if c.outline.finished() {
		return
	}
	c.parsed++
	texts := []string{names[c.parsed%len(names)], mistypings[c.parsed%len(mistypings)]}
	if c.parsed == 1 {
		texts = slices.Concat(names, mistypings)
	}
	for _, text := range texts {
		var plies []int
		var refusal error
		c.call(fmt.Sprintf("ParseMove of %q", text), func(p *P) { plies, refusal = notation.ParseMove(p, text) })
		switch move := slices.Index(names, text); {
		case move >= 0 && refusal != nil:
			failf("ParseMove refuses %q, which Moves gave: %w", text, refusal)
		case move >= 0 && !slices.Equal(plies, []int{move}):
			failf("ParseMove reads %q as %v, but it is move %d", text, plies, move)
		case refusal == nil && (len(plies) == 0 || plies[0] < 0 || plies[0] >= len(names)):
			failf("ParseMove reads %q as %v, which is no move; it must return an error", text, plies)
		}
	}
}
