package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plybench/plybench/scripts/internal/render/flame"
	"github.com/plybench/plybench/scripts/internal/render/lettering"
)

// OfFlame draws a flame graph as any other figure.
func OfFlame(fonts *lettering.Fonts, g flame.Graph) *Figure {
	f := &Figure{Kind: Flame, Subject: g.Title, Title: g.Title + ": flame graph", fonts: fonts, flame: &g, extent: vg.Point{X: vg.Length(g.Width), Y: vg.Length(g.Height)}}
	f.paint = func(c draw.Canvas) {
		style := f.textStyle(flame.FontSize)
		style.YAlign = draw.YCenter
		for _, b := range g.Boxes {
			corner := vg.Point{X: vg.Length(b.X), Y: c.Max.Y - vg.Length(b.Y) - flame.BoxHeight}
			size := vg.Point{X: vg.Length(max(b.Width-1, 0.5)), Y: flame.BoxHeight - 1}
			c.SetColor(b.Fill)
			c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(size)}.Path())
			c.FillText(style, corner.Add(vg.Point{X: 3, Y: size.Y/2 + 1}), b.Label)
		}
	}
	return f
}
