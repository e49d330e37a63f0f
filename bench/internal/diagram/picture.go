package diagram

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/plybench/plybench/core/game"
)

// picture reads the board that is drawn on the page, and sets p.lines if there is one.
func (p *page) picture() (game.Board, error) {
	if len(p.ofKind(row)) == 0 {
		return game.Board{}, nil
	}
	p.takeLetterLabels()
	if len(p.ofKind(links)) > 0 { // with its lines drawn, a dash joins two points
		for i := range p.all {
			p.all[i].cells = strings.ReplaceAll(p.all[i].cells, "-", "")
		}
	}
	if err := p.settleStrokes(); err != nil {
		return game.Board{}, err
	}
	rows := p.ofKind(row)
	for _, l := range rows {
		p.lines = append(p.lines, l.number)
	}
	if err := p.checkSpacing(rows); err != nil {
		return game.Board{}, err
	}
	board, err := game.ParseRows(cellsOf(rows))
	if err != nil {
		return board, p.Locate(err)
	}
	for _, check := range []func([]line) error{p.checkDashes, p.checkRowLabels, p.checkColumnLabels} {
		if err := check(rows); err != nil {
			return board, err
		}
	}
	return board, nil
}

func cellsOf(rows []line) []string {
	cells := make([]string, len(rows))
	for i, l := range rows {
		cells[i] = l.cells
	}
	return cells
}

// usualWidth is the median, so that one ragged row does not decide what the others are.
func usualWidth(rows []line) int {
	widths := make([]int, len(rows))
	for i, l := range rows {
		widths[i] = utf8.RuneCountInString(l.cells)
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// takeLetterLabels finds rows that are labelled a, b, c. One row could not show
// that: B is also a stone.
func (p *page) takeLetterLabels() {
	rows := p.ofKind(row)
	for i, l := range rows {
		if l.label != "" || !strings.HasPrefix(strings.ToLower(l.cells), string(rune('a'+i))) {
			return
		}
	}
	for _, l := range rows {
		p.all[l.number-1].cells = strings.TrimLeft(l.cells[1:], ":)")
	}
}

// settleStrokes decides which lines of "-" or "_" are rows.
func (p *page) settleStrokes() error {
	rows := p.ofKind(row)
	width, used := usualWidth(rows), strings.Join(cellsOf(rows), "")
	for _, l := range p.ofKind(strokes) {
		inside := l.number > rows[0].number && l.number < rows[len(rows)-1].number
		alsoEmpty := l.cells != "" && strings.Contains(used, l.cells[:1])
		switch off := len(l.cells) - width; {
		case off == 0 && l.cells[0] == '_' && (inside || alsoEmpty), off*off == 1 && alsoEmpty:
			p.all[l.number-1].kind = row
		case off == 0:
			return p.errorAt(l.number, "this could be a rule or a row of %d empty cells; write empty cells as dots, or take the rule out", width)
		}
	}
	return nil
}

// checkSpacing refuses a board with a break in it, which may be two boards or one
// with a row that was not recognised.
func (p *page) checkSpacing(rows []line) error {
	for i := 1; i < len(rows); i++ {
		between := p.all[rows[i-1].number : rows[i].number-1]
		if at := slices.IndexFunc(between, func(l line) bool { return l.kind == words || l.kind == columns || l.kind == oneLine }); at >= 0 {
			return p.errorAt(between[at].number, "%.60q stands between two rows; a file holds one board, in one piece", between[at].text)
		}
		if len(between) != rows[1].number-rows[0].number-1 {
			return p.errorAt(rows[i].number, "the rows are not evenly spaced here; a file holds one board, in one piece")
		}
	}
	return nil
}

func (p *page) checkDashes(rows []line) error {
	for _, l := range rows {
		for i := 1; i < len(l.cells); i += 2 {
			if l.cells[i] != '-' {
				return nil
			}
		}
	}
	if len(rows[0].cells) > 2 && strings.ContainsAny(strings.Join(cellsOf(rows), ""), "._") {
		return p.errorAt(rows[0].number, "the dashes could be lines between points or empty cells; write only the points")
	}
	return nil
}

func (p *page) checkRowLabels(rows []line) error {
	first, _ := strconv.Atoi(rows[0].label)
	step := 1
	if len(rows) > 1 && rows[1].label == strconv.Itoa(first-1) {
		step = -1
	}
	for i, l := range rows {
		if (l.label == "") != (rows[0].label == "") {
			return p.errorAt(l.number, "some rows have a label and some have none")
		}
		if n, _ := strconv.Atoi(l.label); l.label != "" && n != first+i*step {
			return p.errorAt(l.number, "row %s comes where row %d was expected", l.label, first+i*step)
		}
	}
	if lowest := min(first, first+(len(rows)-1)*step); rows[0].label != "" && lowest > 1 {
		return p.errorAt(rows[len(rows)-1].number, "the row labels go no lower than %d, so a row is missing", lowest)
	}
	return nil
}

func (p *page) checkColumnLabels(rows []line) error {
	width := utf8.RuneCountInString(rows[0].cells)
	for _, l := range p.ofKind(columns) {
		if l.count < 0 {
			return p.errorAt(l.number, "the column labels run backwards; draw the board with its first column on the left")
		}
		if l.count != width && l.count > 1 {
			return p.errorAt(l.number, "%d column labels, but the rows have %d cells", l.count, width)
		}
	}
	return nil
}
