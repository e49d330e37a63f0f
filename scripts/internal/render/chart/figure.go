// Package chart draws the figures of a run.
package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Kind is what a figure shows.
type Kind string

// The kinds of figure.
const (
	Time     Kind = "time"
	Nodes    Kind = "nodes"
	Peak     Kind = "peak"
	Size     Kind = "size"
	Strength Kind = "strength"
	Ratio    Kind = "ratio"
	Position Kind = "position"
	Flame    Kind = "flame"
)

// Figure is one picture.
type Figure struct {
	Kind Kind
	// Subject is what it is about, such as "konane 8x8".
	Subject string
	Title   string
	// Board is the label of the board, if the figure is about one.
	Board string

	fonts *Fonts
	png   []byte // once it has been drawn

	// A figure is a plot with its legend, or else what paint draws within extent.
	plot     *plot.Plot
	scale    scale // of the vertical axis
	legend   []entry
	predicts bool // whether any point is a forecast
	paint    func(draw.Canvas)
	extent   vg.Point
	// flame has an SVG of its own, in which a box can be pointed at.
	flame *flameGraph
}

// The size of a plot without its legend. It is small enough that the text can
// still be read when it is scaled to a phone.
const (
	width      = 5.6 * vg.Inch
	plotHeight = 3.5 * vg.Inch
	margin     = vg.Length(8)
	titleFont  = 13
)

func newFigure(fonts *Fonts, kind Kind, subject, what, xLabel, yLabel string, s scale) *Figure {
	f := &Figure{Kind: kind, Subject: subject, Title: subject + ": " + what, fonts: fonts, plot: plot.New(), scale: s}
	p := f.plot
	f.setFont(&p.Title.TextStyle, titleFont)
	p.Title.Text, p.Title.Padding = wrap(f.Title, p.Title.TextStyle, width-3*margin), margin
	for axis, label := range map[*plot.Axis]string{&p.X: xLabel, &p.Y: yLabel} {
		f.setFont(&axis.Label.TextStyle, 11)
		f.setFont(&axis.Tick.Label, 10.5)
		axis.Label.Text, axis.Label.Padding = shorten(label, axis.Label.TextStyle, plotHeight), margin/2
	}
	p.Add(grid())
	return f
}

// finish fits the axes and adds to the legend what is not a line, or returns nil if the figure is empty.
func (f *Figure) finish(marks ...entry) *Figure {
	if len(f.legend) == 0 {
		return nil
	}
	if grey := looks[len(looks)-1]; f.predicts {
		f.legend = append(f.legend, entry{"forecast", grey.line(true), grey.glyph(false)})
	}
	f.legend = append(f.legend, marks...)
	fitDepths(&f.plot.X)
	f.scale.fit(&f.plot.Y)
	return f
}

// Size returns the extent of the canvas that Draw needs.
func (f *Figure) Size() (w, h vg.Length) {
	if f.paint != nil {
		return f.extent.X, f.extent.Y
	}
	return width, plotHeight + f.legendHeight() + 2*margin
}

// Aspect returns the figure's height over its width.
func (f *Figure) Aspect() float64 {
	w, h := f.Size()
	return float64(h / w)
}

// Draw draws the figure.
func (f *Figure) Draw(canvas vg.Canvas) {
	w, h := f.Size()
	c := draw.NewCanvas(canvas, w, h)
	c.SetColor(paper)
	c.Fill(c.Path())
	if f.paint != nil {
		f.paint(c)
		return
	}
	c = draw.Crop(c, margin, -2*margin, margin, -margin)
	f.plot.Draw(draw.Crop(c, 0, 0, f.legendHeight(), 0))
	f.drawLegend(draw.Crop(c, 0, 0, 0, -plotHeight))
}
