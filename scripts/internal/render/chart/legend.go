package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// entry is one item of a legend. The legend flows in rows under the plot, where
// it can cover no data; gonum's own sits inside the plot.
type entry struct {
	label string
	line  draw.LineStyle  // no line if its Width is 0
	glyph draw.GlyphStyle // no glyph if its Shape is nil
}

const (
	legendFont  = 10.5
	legendRow   = vg.Length(15)
	swatchWidth = vg.Length(22)
	legendGap   = vg.Length(12)
	legendWidth = width - 3*margin
)

func (e entry) text() string {
	return shorten(e.label, textStyle(legendFont), legendWidth-swatchWidth-margin)
}

// flow calls place with the column offset and the row of each entry, and
// returns the number of rows.
func flow(entries []entry, place func(e entry, x vg.Length, row int)) (rows int) {
	x := legendWidth
	for _, e := range entries {
		w := swatchWidth + margin/2 + textStyle(legendFont).Width(e.text())
		if x+w > legendWidth {
			x, rows = 0, rows+1
		}
		place(e, x, rows-1)
		x += w + legendGap
	}
	return rows
}

func legendHeight(entries []entry) vg.Length {
	return margin + legendRow*vg.Length(flow(entries, func(entry, vg.Length, int) {}))
}

func drawLegend(c draw.Canvas, entries []entry) {
	style := textStyle(legendFont)
	style.YAlign = draw.YCenter
	flow(entries, func(e entry, x vg.Length, row int) {
		x, y := c.Min.X+x, c.Max.Y-margin-legendRow*(vg.Length(row)+0.5)
		if e.line.Width > 0 {
			c.StrokeLine2(e.line, x, y, x+swatchWidth, y)
		}
		c.DrawGlyphNoClip(e.glyph, vg.Point{X: x + swatchWidth/2, Y: y})
		c.FillText(style, vg.Point{X: x + swatchWidth + margin/2, Y: y + 1}, e.text())
	})
}
