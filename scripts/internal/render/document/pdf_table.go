package document

import (
	"image/color"

	"gonum.org/v1/gonum/floats"

	"github.com/plybench/plybench/scripts/internal/render/table"
)

const (
	// mostLines keeps the tallest row well within a page.
	mostLines = 40
	// shortTable is the most rows of a table that is never split between pages.
	shortTable = 12
	// fewestRows is the least that a longer one leaves on either side of a page break.
	fewestRows = 3
)

var stripe = color.NRGBA{0xF2, 0xF2, 0xF2, 0xFF}

// grid is a table with its measures.
type grid struct {
	*table.Table
	size   float64 // of its text
	widths []float64
}

func (g grid) cellFace() face { return face{sans, "", g.size, black} }
func (g grid) headFace() face { return face{sans, "B", g.size, black} }

// pad is the room at either side of a cell, which shrinks faster than the text.
func (g grid) pad() float64 { return g.size - 4 }

// row is a row of a table with its cells broken into lines.
type row struct {
	cells  [][]string
	height float64
}

// table never splits a row, and repeats the titles on each page.
func (t *typesetter) table(source *table.Table) {
	g := t.measure(source)
	breakRow := func(f face, cells []string) (r row) {
		for i, cell := range cells {
			lines := t.wrap(f, cell, g.widths[i]-2*g.pad()+0.5)
			r.cells = append(r.cells, lines[:min(len(lines), mostLines)])
			r.height = max(r.height, float64(len(r.cells[i]))*f.lineHeight()+1.5)
		}
		return r
	}
	var titles []string
	for _, c := range g.Columns {
		titles = append(titles, c.Title)
	}
	head := breakRow(g.headFace(), titles)
	rows, opening, total := make([]row, len(g.Rows)), head.height+t.groupsHeight(g), floats.Sum(g.widths)
	for i, cells := range g.Rows {
		rows[i] = breakRow(g.cellFace(), cells)
		if i < fewestRows || len(rows) <= shortTable {
			opening += rows[i].height
		}
	}
	t.need(min(opening, pageHeight/2))
	for i, r := range rows {
		height := r.height
		if i == len(rows)-fewestRows && i > 0 {
			for _, later := range rows[i+1:] {
				height += later.height
			}
		}
		turned := t.need(height)
		if turned || i == 0 {
			t.groups(g)
			t.row(g, head, g.headFace())
			t.fill(black, pageMargin, t.y-0.5, total, 0.5)
		}
		if i%2 == 1 {
			t.fill(stripe, pageMargin, t.y, total, r.height)
		}
		t.row(g, r, g.cellFace())
	}
	t.y += gap
}

// groups sets the titles that span several columns.
func (t *typesetter) groups(g grid) {
	x, column, f, height := float64(pageMargin), 0, g.headFace(), t.groupsHeight(g)
	for _, group := range g.Groups() {
		width := floats.Sum(g.widths[column : column+group.Span])
		if group.Title != "" {
			for n, line := range t.wrap(f, group.Title, width-2*g.pad()) {
				t.put(f, x+(width-t.width(f, line))/2, t.y+float64(n)*f.lineHeight(), line)
			}
			t.fill(grey, x+2*g.pad(), t.y+height-2, width-3*g.pad(), 0.3)
		}
		x, column = x+width, column+group.Span
	}
	t.y += height
}

func (t *typesetter) groupsHeight(g grid) (height float64) {
	column := 0
	for _, group := range g.Groups() {
		lines := t.wrap(g.headFace(), group.Title, floats.Sum(g.widths[column:column+group.Span])-2*g.pad())
		height = max(height, float64(len(lines))*g.headFace().lineHeight()+2)
		column += group.Span
	}
	return height
}

func (t *typesetter) row(g grid, r row, usual face) {
	x := float64(pageMargin)
	for i, lines := range r.cells {
		f, right := usual, g.Columns[i].Right
		if right && len(lines) > 0 && table.IsPredicted(lines[0]) {
			f.style, f.ink = "I", blue
		}
		for n, line := range lines {
			at := x + g.pad()
			if right {
				at = x + g.widths[i] - g.pad() - t.width(f, line)
			}
			t.put(f, at, t.y+0.7+float64(n)*f.lineHeight(), line)
		}
		x += g.widths[i]
	}
	t.y += r.height
}

// measure gives each column what it needs. A table that is too wide for the page gets smaller
// text, and then has its widest columns narrowed.
func (t *typesetter) measure(source *table.Table) (g grid) {
	for _, size := range []float64{8, 7.5, 7} {
		g = grid{source, size, make([]float64, len(source.Columns))}
		for i, c := range g.Columns {
			g.widths[i] = t.width(g.headFace(), c.Title)
			for _, cells := range g.Rows {
				g.widths[i] = max(g.widths[i], t.width(g.cellFace(), cells[i]))
			}
			g.widths[i] = min(g.widths[i]+2*g.pad(), textWidth)
		}
		if floats.Sum(g.widths) <= textWidth {
			return g
		}
	}
	for floats.Sum(g.widths) > textWidth {
		g.widths[floats.MaxIdx(g.widths)]--
	}
	return g
}
