package diagram

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// picture reads the board that is drawn on the page, and sets p.lines if there is one.
func (p *page) picture() (game.Board, error) {
	p.settleRemarks()
	p.takeLetterLabels()
	if err := p.settleBlanks(); err != nil {
		return game.Board{}, err
	}
	if p.has(links) { // with its lines drawn, a dash joins two points
		for _, l := range p.all {
			l.cells = strings.ReplaceAll(l.cells, "-", "")
		}
	}
	if err := p.settleStrokes(); err != nil || !p.has(row) {
		return game.Board{}, err
	}
	p.admitStrangeRows()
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
	for _, check := range []func([]*line) error{p.checkDiscs, p.checkColours, p.checkDashes, p.checkRowLabels, p.checkColumnLabels} {
		if err := check(rows); err != nil {
			return board, err
		}
	}
	p.takeLoneLabelsAsRemarks(rows[0].width())
	if p.stonesDrop {
		return p.turnUpright(board)
	}
	return board, nil
}

// takeLoneLabelsAsRemarks makes a remark of each line that has one column label, if the board
// is wider than that. Such a line labels nothing, but it may be a move.
func (p *page) takeLoneLabelsAsRemarks(width int) {
	for _, l := range p.ofKind(columns) {
		if l.count == 1 && width > 1 {
			l.remark = l.text
		}
	}
}

func cellsOf(rows []*line) []string {
	cells := make([]string, len(rows))
	for i, l := range rows {
		cells[i] = l.cells
	}
	return cells
}

// median returns the middle count of the rows, so that one ragged row does not decide what the others are.
func median[R any](rows []R, count func(R) int) int {
	counts := make([]int, len(rows))
	for i, r := range rows {
		counts[i] = count(r)
	}
	slices.Sort(counts)
	return counts[len(counts)/2]
}

// checkSpacing refuses a board with a break in it, which may be two boards or one
// with a row that was not recognised.
func (p *page) checkSpacing(rows []*line) error {
	top := slices.Index(p.all, rows[0])
	usualGap, gap := -1, 0
	for i := top + 1; i < len(p.all) && p.all[i-1] != rows[len(rows)-1]; i++ {
		switch l := p.all[i]; {
		case l.kind == words || l.kind == columns || l.kind == oneLine:
			return p.errorAt(l.number, "%.60q stands between two rows; a file holds one board, in one piece", strings.TrimSpace(l.text))
		case i == top+1 && len(rows) > 2 && p.isHeadingRule(i):
		case l.kind != row:
			gap++
		case usualGap >= 0 && gap != usualGap:
			return p.errorAt(l.number, "the rows are not evenly spaced here; a file holds one board, in one piece")
		default:
			usualGap, gap = gap, 0
		}
	}
	return nil
}

var errOBesideDiscs = errors.New("beside discs, O could be a light stone or an empty cell; write a hollow disc or a dot")

func (p *page) checkDiscs(rows []*line) error {
	inDiscs := slices.ContainsFunc(rows, func(l *line) bool { return l.discs && l.remark == "" })
	for _, l := range rows {
		if inDiscs && strings.ContainsAny(l.cells, "Oo") {
			return p.errorAt(l.number, "%w", errOBesideDiscs)
		}
	}
	return nil
}

// labelledWidth returns how many columns have labels, or 0.
func (p *page) labelledWidth() int {
	for _, l := range p.all {
		if l.kind == columns && l.count > 1 {
			return l.count
		}
	}
	return 0
}

// checkDashes refuses a board on which every second cell of each row is a dash, while dots or
// underscores also mark empty cells. The dashes could then be the lines between points.
func (p *page) checkDashes(rows []*line) error {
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

func (p *page) checkRowLabels(rows []*line) error {
	first, _ := strconv.Atoi(rows[0].label())
	step := 1
	if len(rows) > 1 && rows[1].label() == strconv.Itoa(first-1) {
		step = -1
	}
	for i, l := range rows {
		if l.left != "" && l.right != "" && l.left != l.right {
			return p.errorAt(l.number, "the row is labelled %s on the left, but %s on the right", l.left, l.right)
		}
		if (l.label() == "") != (rows[0].label() == "") {
			return p.errorAt(l.number, "some rows have a label and some have none")
		}
		if n, _ := strconv.Atoi(l.label()); l.label() != "" && n != first+i*step {
			return p.errorAt(l.number, "row %s comes where row %d was expected", l.label(), first+i*step)
		}
	}
	if lowest := min(first, first+(len(rows)-1)*step); rows[0].label() != "" && lowest > 1 {
		return p.errorAt(rows[len(rows)-1].number, "the row labels go no lower than %d, so a row is missing", lowest)
	}
	return nil
}

func (p *page) checkColumnLabels(rows []*line) error {
	width := rows[0].width()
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
