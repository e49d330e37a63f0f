package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
)

// OfFlame draws a flame graph as any other figure.
func OfFlame(fonts *Fonts, s *hotspots.Summary) *Figure {
	g := flameOf(s)
	f := &Figure{Kind: Flame, Subject: g.Title, Title: g.Title + ": flame graph", fonts: fonts, flame: &g, extent: vg.Point{X: vg.Length(g.Width), Y: vg.Length(g.Height)}}
	f.paint = func(c draw.Canvas) {
		style := f.textStyle(FontSize)
		style.YAlign = draw.YCenter
		for _, b := range g.Boxes {
			corner := vg.Point{X: vg.Length(b.X), Y: c.Max.Y - vg.Length(b.Y) - flameBoxHeight}
			size := vg.Point{X: vg.Length(max(b.Width-1, 0.5)), Y: flameBoxHeight - 1}
			c.SetColor(b.Fill)
			c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(size)}.Path())
			c.FillText(style, corner.Add(vg.Point{X: 3, Y: size.Y/2 + 1}), b.Label)
		}
	}
	return f
}

// FlameSVG returns a flame graph as a file of its own.
func FlameSVG(s *hotspots.Summary) []byte { return flameOf(s).SVG() }
