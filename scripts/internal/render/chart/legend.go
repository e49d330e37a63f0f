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

// flow calls place with the column offset and the row of each entry, whose label it shortens to
// fit, and returns the number of rows.
func (f *Figure) flow(place func(e entry, x vg.Length, row int)) (rows int) {
	x, style := legendWidth, f.textStyle(legendFont)
	for _, e := range f.legend {
		e.label = shorten(e.label, style, legendWidth-swatchWidth-margin)
		w := swatchWidth + margin/2 + style.Width(e.label)
		if x+w > legendWidth {
			x, rows = 0, rows+1
		}
		place(e, x, rows-1)
		x += w + legendGap
	}
	return rows
}

func (f *Figure) legendHeight() vg.Length {
	return margin + legendRow*vg.Length(f.flow(func(entry, vg.Length, int) {}))
}

func (f *Figure) drawLegend(c draw.Canvas) {
	style := f.textStyle(legendFont)
	style.YAlign = draw.YCenter
	f.flow(func(e entry, x vg.Length, row int) {
		x, y := c.Min.X+x, c.Max.Y-margin-legendRow*(vg.Length(row)+0.5)
		if e.line.Width > 0 {
			c.StrokeLine2(e.line, x, y, x+swatchWidth, y)
		}
		c.DrawGlyphNoClip(e.glyph, vg.Point{X: x + swatchWidth/2, Y: y})
		c.FillText(style, vg.Point{X: x + swatchWidth + margin/2, Y: y + 1}, e.label)
	})
}
