package report

import (
	"image/color"
	"slices"

	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/render/table"
)

const (
	cellPad = 4
	// mostLines keeps the tallest row well within a page.
	mostLines = 40
	// shortTable is the most rows of a table that is never split between pages.
	shortTable = 12
	// fewestRows is the least that a longer one leaves on either side of a page break.
	fewestRows = 3
)

var (
	cellFace, headFace, predictedFace = face{"", 8, black}, face{"B", 8, black}, face{"I", 8, blue}
	stripe                            = color.NRGBA{0xF2, 0xF2, 0xF2, 0xFF}
)

// row is a row of a table with its cells broken into lines.
type row struct {
	cells  [][]string
	height float64
}

// table never splits a row, and repeats the titles on each page.
func (t *typesetter) table(grid *table.Table) {
	widths := t.columnWidths(grid)
	breakRow := func(f face, cells []string) (r row) {
		for i, cell := range cells {
			lines := t.wrap(f, cell, widths[i]-2*cellPad+0.5)
			r.cells = append(r.cells, lines[:min(len(lines), mostLines)])
			r.height = max(r.height, float64(len(r.cells[i]))*f.size*leading+2)
		}
		return r
	}
	head := breakRow(headFace, grid.Titles())
	rows, opening := make([]row, len(grid.Rows)), head.height
	for i, cells := range grid.Rows {
		rows[i] = breakRow(cellFace, cells)
		if i < fewestRows || len(rows) <= shortTable {
			opening += rows[i].height
		}
	}
	total := 0.0
	for _, w := range widths {
		total += w
	}
	t.need(min(opening, pageHeight/2))
	for i, r := range rows {
		height := r.height + head.height
		if i == len(rows)-fewestRows && i > 0 {
			for _, later := range rows[i+1:] {
				height += later.height
			}
		}
		if t.need(height) || i == 0 {
			t.row(grid, widths, head, headFace)
			t.fill(black, pageMargin, t.y-0.5, total, 0.5)
		}
		if i%2 == 1 {
			t.fill(stripe, pageMargin, t.y, total, r.height)
		}
		t.row(grid, widths, r, cellFace)
	}
	t.y += gap
}

func (t *typesetter) row(grid *table.Table, widths []float64, r row, usual face) {
	x := float64(pageMargin)
	for i, lines := range r.cells {
		f, right := usual, grid.Columns[i].Right
		if right && len(lines) > 0 && summary.IsPredicted(lines[0]) {
			f = predictedFace
		}
		for n, line := range lines {
			at := x + cellPad
			if right {
				at = x + widths[i] - cellPad - t.width(f, line)
			}
			t.put(f, at, t.y+1+float64(n)*f.size*leading, line)
		}
		x += widths[i]
	}
	t.y += r.height
}

// columnWidths gives each column what it needs, and then narrows the widest until
// the table fits the page.
func (t *typesetter) columnWidths(grid *table.Table) []float64 {
	widths, total := make([]float64, len(grid.Columns)), 0.0
	for i, c := range grid.Columns {
		widths[i] = t.width(headFace, c.Title)
		for _, cells := range grid.Rows {
			widths[i] = max(widths[i], t.width(cellFace, cells[i]))
		}
		widths[i] = min(widths[i]+2*cellPad, textWidth)
		total += widths[i]
	}
	for ; total > textWidth; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}
