package diagram

import (
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// grid is rows whose parts stand in columns.
type grid struct {
	rows []*line
	// besideRemark says that some row has a remark where the others have their last part.
	besideRemark bool
	// mayHaveLostEdges says that what was taken for an indented frame could be the bars beside
	// two blank columns, from which an editor has trimmed the last spaces.
	mayHaveLostEdges bool
}

func newGrid(rows []*line) *grid {
	g, fewest := &grid{rows: rows}, len(rows[0].parts)
	for _, l := range rows {
		fewest = min(fewest, len(l.parts))
	}
	for _, l := range rows {
		endsInRemark := l.remark != "" && strings.HasPrefix(l.text, l.drawn)
		switch last := len(l.parts) - 1; {
		case endsInRemark && last >= fewest && isBlank(strings.Join(l.parts[fewest:], "")):
			l.parts = l.parts[:fewest]
		case endsInRemark && isBlank(l.parts[last]) && (len(l.parts[last]) <= 1 || l.separator == "|"):
			g.besideRemark = true
		}
	}
	return g
}

func (g *grid) every(holds func(*line) bool) bool {
	return !slices.ContainsFunc(g.rows, func(l *line) bool { return !holds(l) })
}

func (g *grid) firstIsBlank() bool {
	return g.every(func(l *line) bool { return len(l.parts) > 1 && isBlank(l.parts[0]) })
}

func (g *grid) lastIsBlank() bool {
	return g.every(func(l *line) bool { return len(l.parts) > 1 && isBlank(l.parts[len(l.parts)-1]) })
}

func (g *grid) drop(first, last bool) {
	for _, l := range g.rows {
		if first {
			l.parts = l.parts[1:]
		}
		if last {
			l.parts = l.parts[:len(l.parts)-1]
		}
	}
}

// hasBlanksWithin reports whether a blank stands where it can only be a cell.
func (g *grid) hasBlanksWithin() bool { return g.blankWidth() >= 0 }

// blankWidth returns the fewest spaces in a blank between two separators, or -1 if there is none.
func (g *grid) blankWidth() int {
	narrowest := -1
	for _, l := range g.rows {
		for i, part := range l.parts {
			if i > 0 && i < len(l.parts)-1 && isBlank(part) && (narrowest < 0 || len(part) < narrowest) {
				narrowest = len(part)
			}
		}
	}
	return narrowest
}

// dropBlankMargins is for a board that uses no blank as a cell.
func (g *grid) dropBlankMargins() {
	for g.firstIsBlank() {
		g.drop(true, false)
	}
	for g.lastIsBlank() {
		g.drop(false, true)
	}
}

// settleMargins decides whether the first and the last part of each row are cells, where
// they are blank throughout. It reports false if that cannot be told.
func (g *grid) settleMargins(labelledWidth int) bool {
	top, gap := g.rows[0], g.blankWidth()
	first, last := g.firstIsBlank(), g.lastIsBlank()
	lead, trail := top.parts[0], top.parts[len(top.parts)-1]
	bareEnds := last && gap > 0 && g.every(func(l *line) bool { return len(l.parts[len(l.parts)-1]) < max(1, gap-1) })
	// A blank beside a label or a remark is only the room for it.
	outsideLeft, outsideRight := top.left != "", top.right != "" || g.besideRemark
	if top.separator == "|" && first {
		// Outer bars are a frame, unless just a cell's worth of room lies beyond them.
		cellWide := len(lead) >= max(1, gap-1) && len(lead) <= gap
		framed := outsideLeft || !cellWide || last && lead != trail
		g.mayHaveLostEdges = framed && cellWide && !outsideLeft
		outsideLeft, outsideRight = framed, framed || outsideRight
	}
	first, last = first && outsideLeft, last && outsideRight
	g.drop(first, last)
	if labelledWidth > 0 {
		for len(top.parts) > labelledWidth && g.lastIsBlank() && (top.separator != "|" || bareEnds) {
			g.drop(false, true)
		}
		return true
	}
	spacerColumn := g.besideRemark && top.separator != "|" && g.lastIsBlank()
	return !spacerColumn && (last || !bareEnds)
}

// extent returns the size of g without, and with, the blanks below and to the right that have no label.
func (g *grid) extent(columnsLabelled bool) (least, most game.Size) {
	most = game.Size{Width: len(g.rows[0].parts), Height: len(g.rows)}
	for row, l := range g.rows {
		for col, part := range l.parts {
			if !isBlank(part) || columnsLabelled {
				least.Width = max(least.Width, col+1)
			}
			if !isBlank(part) || l.label() != "" {
				least.Height = row + 1
			}
		}
	}
	return least, most
}
