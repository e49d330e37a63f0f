package document

import (
	"image/color"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/floats"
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
	*Table
	size   float64 // of its text
	widths []float64
}

func (g grid) cellFace() face { return face{sans, "", g.size, black} }
func (g grid) headFace() face { return face{sans, "B", g.size, black} }

// pad is the room at either side of a cell, which shrinks faster than the text.
func (g grid) pad() float64 { return g.size - 4 }

// cell is the text of one column, or the title of a group of them, broken into lines.
type cell struct {
	face
	lines       []string
	left, width float64
	// align is the share of the spare width that goes before a line.
	align float64
}

type row []cell

func (r row) height() (height float64) {
	for _, c := range r {
		height = max(height, float64(len(c.lines))*c.lineHeight()+1.5)
	}
	return height
}

func (t *typesetter) cell(g grid, f face, text string, column, span int) cell {
	c := cell{face: f, left: pageMargin + floats.Sum(g.widths[:column]) + g.pad(), width: floats.Sum(g.widths[column:column+span]) - 2*g.pad()}
	lines := t.wrap(f, text, c.width+0.5)
	c.lines = lines[:min(len(lines), mostLines)]
	return c
}

func (t *typesetter) row(g grid, f face, texts []string) (r row) {
	for i, text := range texts {
		c := t.cell(g, f, text, i, 1)
		if g.Columns[i].Right {
			c.align = 1
			if IsPredicted(text) {
				c.style, c.ink = "I", blue
			}
		}
		r = append(r, c)
	}
	return r
}

// groups returns the titles that span several columns.
func (t *typesetter) groups(g grid) (r row) {
	column := 0
	for _, group := range g.Groups() {
		if c := t.cell(g, g.headFace(), group.Title, column, group.Span); group.Title != "" {
			c.align = 0.5
			r = append(r, c)
		}
		column += group.Span
	}
	return r
}

// table never splits a row, and repeats the titles on each page.
func (t *typesetter) table(source *Table) {
	g := t.measure(source)
	groups, total := t.groups(g), floats.Sum(g.widths)
	head := t.row(g, g.headFace(), lo.Map(g.Columns, func(c Column, _ int) string { return c.Title }))
	rows := lo.Map(g.Rows, func(texts []string, _ int) row { return t.row(g, g.cellFace(), texts) })
	opening := rows
	if len(rows) > shortTable {
		opening = rows[:fewestRows]
	}
	t.need(min(groups.height()+head.height()+lo.SumBy(opening, row.height), pageHeight/2))
	for i, r := range rows {
		height := r.height()
		if i == len(rows)-fewestRows && i > 0 {
			height = lo.SumBy(rows[i:], row.height)
		}
		if turned := t.need(height); turned || i == 0 {
			t.putRow(groups)
			for _, c := range groups {
				t.fill(grey, c.left+g.pad(), t.y-1.5, c.width-g.pad(), 0.3)
			}
			t.putRow(head)
			t.fill(black, pageMargin, t.y-0.5, total, 0.5)
		}
		if i%2 == 1 {
			t.fill(stripe, pageMargin, t.y, total, r.height())
		}
		t.putRow(r)
	}
	t.y += gap
}

func (t *typesetter) putRow(r row) {
	for _, c := range r {
		for n, line := range c.lines {
			t.put(c.face, c.left+c.align*(c.width-t.width(c.face, line)), t.y+0.7+float64(n)*c.lineHeight(), line)
		}
	}
	t.y += r.height()
}

// measure gives each column what it needs. A table that is too wide for the page gets smaller
// text, and then has its widest columns narrowed.
func (t *typesetter) measure(source *Table) (g grid) {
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
