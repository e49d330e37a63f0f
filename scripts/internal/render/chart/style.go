package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plybench/plybench/core/search"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xFF}
}

var (
	ink    = rgb(0x1A1A1A)
	paper  = rgb(0xFFFFFF)
	faint  = rgb(0xE4E4E4)
	dashes = []vg.Length{4, 3}
)

// look is how one line is told from the others: by colour, and for print and
// for colour-blind readers by shape as well.
type look struct {
	colour       color.NRGBA
	solid, empty draw.GlyphDrawer
}

// looks use Okabe and Ito's colour-blind-safe palette, with grey for its yellow,
// which is too pale for a line.
var looks = []look{
	{rgb(0xCC79A7), draw.CircleGlyph{}, draw.RingGlyph{}},
	{rgb(0xD55E00), draw.BoxGlyph{}, draw.SquareGlyph{}},
	{rgb(0x0072B2), draw.CircleGlyph{}, draw.RingGlyph{}},
	{rgb(0x009E73), draw.PyramidGlyph{}, draw.TriangleGlyph{}},
	{rgb(0xE69F00), draw.PyramidGlyph{}, draw.TriangleGlyph{}},
	{rgb(0x56B4E9), draw.BoxGlyph{}, draw.SquareGlyph{}},
	{rgb(0x000000), draw.PyramidGlyph{}, draw.TriangleGlyph{}},
	{rgb(0x888888), draw.CircleGlyph{}, draw.RingGlyph{}},
}

// reserved are the lines that have the first looks in every run: the built-in searches.
var reserved = func() (names []string) {
	for _, a := range search.Algorithms() {
		names = append(names, a.Name)
	}
	return names
}()

// commonest are the searches that most runs have: all but the first, which holds its tree, and the last.
var commonest = reserved[1 : len(reserved)-1]

// palette gives a line the same look in every figure of a run.
type palette map[string]look

// newPalette takes the labels of all the lines of a run.
func newPalette(labels []string) palette {
	p := palette{}
	var spare []look
	for i, l := range looks {
		if i < len(reserved) && slices.Contains(labels, reserved[i]) {
			p[reserved[i]] = l
		} else {
			spare = append(spare, l)
		}
	}
	slices.Reverse(spare) // those that mean no algorithm come first
	if len(p) == 0 {      // a user's program by itself gets the strongest
		spare = slices.Concat(looks[2:], looks[:2])
	}
	others := 0
	for _, label := range labels {
		if _, ok := p[label]; !ok {
			p[label] = spare[others%len(spare)]
			others++
		}
	}
	return p
}

func (l look) line(dashed bool) draw.LineStyle {
	style := draw.LineStyle{Color: l.colour, Width: 1.4}
	if dashed {
		style.Dashes = dashes
	}
	return style
}

func (l look) glyph(solid bool) draw.GlyphStyle {
	if solid {
		return draw.GlyphStyle{Color: l.colour, Radius: 2.8, Shape: l.solid}
	}
	return draw.GlyphStyle{Color: l.colour, Radius: 2.8, Shape: l.empty}
}

func (l look) wash() color.Color {
	wash := l.colour
	wash.A = 0x28
	return wash
}

var (
	cutoffMark = draw.GlyphStyle{Color: ink, Radius: 6.5, Shape: draw.RingGlyph{}}
	stopMark   = draw.GlyphStyle{Color: ink, Radius: 3, Shape: boldCross{}}
	ruleStyle  = draw.LineStyle{Color: ink, Width: 0.9, Dashes: []vg.Length{1.5, 2}}
)

// boldCross stands in for gonum's cross, whose strokes are too fine to show a colour.
type boldCross struct{}

func (boldCross) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	rising, falling := vg.Point{X: style.Radius, Y: style.Radius}, vg.Point{X: style.Radius, Y: -style.Radius}
	c.StrokeLines(draw.LineStyle{Color: style.Color, Width: 1.6},
		[]vg.Point{at.Sub(rising), at.Add(rising)}, []vg.Point{at.Sub(falling), at.Add(falling)})
}

func grid() *plotter.Grid {
	g := plotter.NewGrid()
	g.Vertical.Color, g.Horizontal.Color = faint, faint
	return g
}
