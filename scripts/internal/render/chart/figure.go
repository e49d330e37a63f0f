// Package chart draws the figures of a run.
package chart

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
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
	Game     Kind = "game"
)

// Figure is one chart.
type Figure struct {
	Kind Kind
	// Subject is what it is about, such as "konane 8x8".
	Subject string
	Title   string
	// Board is the label of the board, if the figure is about one.
	Board string

	plot   *plot.Plot
	legend []entry
}

// The size of a figure without its legend. It is small enough that the text can
// still be read when it is scaled to a phone.
const (
	width      = 5.6 * vg.Inch
	plotHeight = 3.5 * vg.Inch
	margin     = vg.Length(8)
	pngDPI     = 170
)

func textStyle(size vg.Length) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

func newFigure(kind Kind, subject, what, xLabel, yLabel string) *Figure {
	f := &Figure{Kind: kind, Subject: subject, Title: subject + ": " + what, plot: plot.New()}
	p := f.plot
	p.Title.TextStyle.Font, p.Title.Padding = textStyle(13).Font, margin
	p.Title.Text = wrap(f.Title, p.Title.TextStyle, width-2*margin)
	for axis, label := range map[*plot.Axis]string{&p.X: xLabel, &p.Y: yLabel} {
		axis.Label.Text, axis.Label.Padding = shorten(label, textStyle(11), plotHeight), margin/2
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = textStyle(11).Font, textStyle(10.5).Font
	}
	p.Add(grid())
	return f
}

// shorten cuts the middle out of s until it fits. Names differ most at their ends.
func shorten(s string, style text.Style, room vg.Length) string {
	runes := []rune(s)
	for keep := min(len(runes), 200) / 2; style.Width(s) > room && keep > 0; keep-- {
		s = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return s
}

// wrap breaks a title that is too long after its subject.
func wrap(title string, style text.Style, room vg.Length) string {
	i := strings.LastIndex(title, ": ")
	if style.Width(title) <= room || i < 0 {
		return shorten(title, style, room)
	}
	return shorten(title[:i+1], style, room) + "\n" + shorten(title[i+2:], style, room)
}

func (f *Figure) height() vg.Length { return plotHeight + legendHeight(f.legend) + 2*margin }

// Aspect returns the figure's height over its width.
func (f *Figure) Aspect() float64 { return float64(f.height() / width) }

// Size returns the extent of the canvas that Draw needs.
func (f *Figure) Size() (w, h vg.Length) { return width, f.height() }

// Draw draws the figure.
func (f *Figure) Draw(canvas vg.Canvas) {
	c := draw.NewCanvas(canvas, width, f.height())
	c.SetColor(paper)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -2*margin, margin, -margin)
	f.plot.Draw(draw.Crop(c, 0, 0, legendHeight(f.legend), 0))
	drawLegend(draw.Crop(c, 0, 0, 0, -plotHeight), f.legend)
}

// SVG returns the figure as a standalone SVG file.
func (f *Figure) SVG() ([]byte, error) {
	canvas := vgsvg.New(width, f.height())
	f.Draw(canvas)
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	// Arial has the same widths, for viewers that lack the font it was laid out in.
	return bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif")), err
}

// PNG returns the figure as a PNG file.
func (f *Figure) PNG() ([]byte, error) {
	canvas := vgimg.NewWith(vgimg.UseWH(width, f.height()), vgimg.UseDPI(pngDPI))
	f.Draw(canvas)
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(&out)
	return out.Bytes(), err
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes a file name of any text. It cannot leave its folder.
func Slug(text string) string {
	const longest = 80
	slug := unsafeInName.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(slug[:min(len(slug), longest)], "-")
}

// Names returns a different file name for each figure, without an extension.
func Names(figures []*Figure) []string {
	names := make([]string, len(figures))
	for i, f := range figures {
		base := strings.TrimPrefix(Slug(f.Subject)+"-"+string(f.Kind), "-")
		names[i] = base
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s-%d", base, n)
		}
	}
	return names
}
