package diagram

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

var (
	// wordLike matches what may be part of a remark: a side's letter as a name, a move, or letters.
	wordLike    = regexp.MustCompile(`(?i)\b[bwxo](?:'s\b| to (?:move|play)|\s*[:=])|(?:\d+\.+\s*)?\b[a-z]\d+|\pL+`)
	remarkStart = regexp.MustCompile(`#|//|<|←|⬅|\s[=-]*>|→|\*\s*$`)
	// afterName matches what joins a name to its value, in prose, Python or JSON.
	afterName = regexp.MustCompile(`^(?:['"]:)?[ :=]*`)
)

// readRemarks adds to p the moves and the side to move that the words of the page name.
func (p *page) readRemarks() error {
	var mover game.Side
	var namedOn *line   // the first to name the mover
	underLabel := false // "Moves:" stands on a line of its own, above this one
	for _, l := range p.all {
		for _, remark := range append(l.after, l.remark) {
			for _, side := range sidesNamed(remark) {
				switch {
				case namedOn == nil:
					mover, namedOn = side, l
					p.Text += " " + strings.ToLower(string(game.StoneOf(side)))
				case side != mover && l == namedOn:
					return p.errorAt(l.number, "both sides are said to be to move")
				case side != mover:
					return p.errorAt(l.number, "%s is to move here, but %s on line %d", side, mover, namedOn.number)
				}
			}
			moves, err := movesIn(remark)
			if err := cmp.Or(err, checkLegend(remark)); err != nil {
				return p.errorAt(l.number, "%w", err)
			}
			underLabel = moves.Labelled && moves.Text == "" || underLabel && moves.Text != ""
			moves.Labelled = moves.Labelled || underLabel
			isTitle := l.number < slices.Min(p.lines) && !moves.Labelled && titleCode.MatchString(moves.Text)
			if moves.Text != "" && !isTitle {
				p.Moves, p.movesLine = append(p.Moves, moves), cmp.Or(p.movesLine, l.number)
			}
		}
	}
	return nil
}

// titleCode matches a title such as "Q3", which looks like a cell.
var titleCode = regexp.MustCompile(`^\W*\pL\d+\W*$`)

// cutRemark parts text into the stretch between words that has the most cells, and the rest.
func cutRemark(text string) (drawn, remark string) {
	end := len(text)
	if at := remarkStart.FindStringIndex(text); at != nil {
		end = at[0]
	}
	from, to, most, start := 0, 0, -1, 0
	for _, at := range append(wordLike.FindAllStringIndex(text[:end], -1), []int{end, end}) {
		if at[0] < end && !isWord(text[at[0]:at[1]], at[0] <= len(text)-len(strings.TrimLeft(text, " \t"))) {
			continue
		}
		stretch := text[start:at[0]]
		if cells := countAny(stretch, cellLetters); cells > most || cells == most && len(stretch) > to-from && strings.Contains(stretch, "[") {
			from, to, most = start, at[0], cells
		}
		start = at[1]
	}
	drawn = text[from:to]
	if from > 0 {
		drawn = afterName.ReplaceAllString(drawn, "")
	}
	return drawn, strings.TrimSpace(text[:from] + " " + text[to:])
}

// isWord tells a word from a run of stones, even one with a slip in it, and from a row's label.
func isWord(text string, startsLine bool) bool {
	stones, others := countLetters(text)
	if stones+others == 1 && strings.HasSuffix(text, ":") {
		return !startsLine
	}
	return strings.ContainsAny(text, "0123456789 ':=") || stones+others >= 2 && 10*others > 3*(stones+others)
}

const (
	sideName = `(?:player[ ._])?(black|white|dark|light|[bwxo])\b`
	// alias is the same side named again, as in "Black (X)".
	alias = `(?: ?\(\w+\))?`
	// clause is where a phrase must start, so that "after Black's move" names nobody.
	clause = `(?:^\W*|[,.;:(#-] ?|it is |it's |now )`
)

var sidePhrases = []*regexp.Regexp{
	regexp.MustCompile(`(?i)\b` + sideName + `\)?(?: player)?(?: is|'s turn)? (?:to (?:move|play|jump|go)|on move|(?:moves |plays |goes )?next)\b`),
	regexp.MustCompile(`(?i)` + clause + sideName + alias + `(?:'s (?:turn|move|go)| turn| moves| plays)\W*$`),
	regexp.MustCompile(`(?i)(?:to[ _]?(?:move|play)|` + clause + `(?:(?:next|current|active|whose|on)[ _]?(?:player|turn|move|side|colou?r|up)|(?:player )?turn|side|next|mover))` +
		`"?(?: is | ?[:=,;-] ?| )["']?` + sideName + alias + `["']?(?:\W*$|[,;.] | \()`),
	regexp.MustCompile(`(?i)^\W*(?:turn|move) \d+ ?[:,-] ?` + sideName + alias + `\W*$`),
}

// sidesNamed returns whom a remark names as being to move.
func sidesNamed(remark string) (sides []game.Side) {
	remark = strings.Join(strings.Fields(remark), " ")
	for _, phrase := range sidePhrases {
		for _, m := range phrase.FindAllStringSubmatch(remark, -1) {
			side, _ := game.ParseSide(m[1]) // the pattern admits no other word
			sides = append(sides, side)
		}
	}
	return sides
}

var legend = regexp.MustCompile(`(?i)\b([bwxo])\s*(?:=|is|\()\s*(black|white|dark|light)\b|\b(black|white|dark|light)\s*(?:=|is|\()\s*([bwxo])\b`)

// checkLegend refuses a key that gives the stones the other way round.
func checkLegend(remark string) error {
	for _, m := range legend.FindAllStringSubmatch(remark, -1) {
		letter, _ := game.ParseSide(cmp.Or(m[1], m[4])) // the pattern admits no other word
		colour, _ := game.ParseSide(cmp.Or(m[2], m[3]))
		if letter != colour {
			return errors.New("this key has the colours the other way round: B, X and a filled disc are dark; swap the stones, or take the key out")
		}
	}
	return nil
}
