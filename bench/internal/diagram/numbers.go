package diagram

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// fewestNumbers is the narrowest row of numbers that can be told from labels and moves.
const fewestNumbers = 4

var (
	// float matches a whole number as numpy prints or saves it: 1., 1.0 or 1.000e+00.
	float    = regexp.MustCompile(`(\d)\.0*(?:e\+00)?([\s,;\])|"]|$)`)
	minusOne = regexp.MustCompile(`(?:^|[\s,;\[])-1(?:[\s,;\]]|$)`)
	digit    = regexp.MustCompile(`\d`)
)

// numberRow is a line that may be a row of 0, 1 and 2. Its drawing is that of the numbers alone.
type numberRow struct {
	drawing
	line          *line
	before, after string
	count         int // of cells and labels
}

func numberRowOf(l *line) (r numberRow, ok bool) {
	text := l.text
	if len(float.FindAllString(text, fewestNumbers)) == fewestNumbers {
		text = float.ReplaceAllString(text, "$1$2")
	}
	masked := digit.ReplaceAllString(text, "B")
	drawn, _ := cutRemark(masked)
	start, d := strings.Index(masked, drawn), readDrawing(drawn)
	r = numberRow{readDrawing(text[start : start+len(drawn)]), l, text[:start], text[start+len(drawn):], max(d.width(), len(d.parts)-2)}
	const slips = 1
	return r, (r.count >= fewestNumbers || r.count > 1 && bracketed.MatchString(text)) && countAny(r.cells, "3456789") <= slips && l.kind != columns && !listLabel.MatchString(text)
}

// numberRows returns the lines that are about as wide as most, or framed as a row is.
func (p *page) numberRows() (rows []numberRow) {
	for _, l := range p.all {
		if l.kind == oneLine || l.kind == row && strings.ContainsAny(l.cells, stoneLetters) && !strings.ContainsAny(l.typed, "RYry") {
			return nil
		}
		if r, ok := numberRowOf(l); ok {
			rows = append(rows, r)
		}
	}
	if len(rows) < 2 {
		return nil
	}
	usual := median(rows, func(r numberRow) int { return r.count })
	return slices.DeleteFunc(rows, func(r numberRow) bool {
		return max(r.count-usual, usual-r.count) > 2 && !strings.ContainsAny(r.drawn, "[|")
	})
}

// respellNumbers writes the rows of 0, 1 and 2 in letters. The numbers at one end of the rows
// are labels if they go higher than that.
func (p *page) respellNumbers() error {
	rows := p.numberRows()
	isLabel := func(text string) bool { n, _ := strconv.Atoi(text); return n > 2 && len(text) == 1 }
	left := slices.ContainsFunc(rows, func(r numberRow) bool { return isLabel(r.left) })
	right := slices.ContainsFunc(rows, func(r numberRow) bool { return isLabel(r.right) })
	for _, r := range rows {
		if minusOne.MatchString(r.drawn) {
			return p.errorAt(r.line.number, "programs differ on whether 1 or -1 moved first; write 1 for the side that did, and 2 for the other")
		}
		from, to := 0, len(r.drawn)
		if left {
			from = len(leftLabel.FindString(r.drawn))
		}
		if right {
			to -= len(rightLabel.FindString(r.drawn[from:]))
		}
		p.inNumbers = p.inNumbers || strings.ContainsAny(r.drawn[from:to], "12")
		r.line.respell(r.before + r.drawn[:from] + colourStones.Replace(r.drawn[from:to]) + r.drawn[to:] + r.after)
	}
	return nil
}
