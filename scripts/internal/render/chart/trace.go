package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// point is one value of a line, with its interval.
type point struct {
	x, y, low, high float64
	predicted       bool
	cutoff          bool
}

// trace is a [plot.Plotter] for one line. What was measured is solid, with bars
// for its intervals; what was predicted is dashed and hollow, in a pale band.
type trace struct {
	look   look
	points []point
}

// add draws a line. It reports false if none of it can be shown.
func (f *Figure) add(label string, l look, points []point) bool {
	t, s := trace{look: l}, f.scale
	for _, p := range points {
		if !s.shows(p.y) {
			continue
		}
		if !s.shows(p.low) {
			p.low = p.y
		}
		p.y, p.low, p.high = s.place(p.y), s.place(p.low), s.place(max(p.high, p.y))
		t.points, f.predicts = append(t.points, p), f.predicts || p.predicted
	}
	if len(t.points) == 0 {
		return false
	}
	f.plot.Add(t)
	f.legend = append(f.legend, entry{label, l.line(false), l.glyph(true)})
	return true
}

func (t trace) DataRange() (xMin, xMax, yMin, yMax float64) {
	yMin, yMax = math.Inf(1), math.Inf(-1)
	for _, p := range t.points {
		yMin, yMax = min(yMin, p.low), max(yMax, p.high)
	}
	return t.points[0].x, t.points[len(t.points)-1].x, yMin, yMax
}

func (t trace) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	at := func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} }
	lastMeasured := 0
	var solid, dashed, lows, highs []vg.Point
	for i, q := range t.points {
		if !q.predicted {
			lastMeasured, solid = i, append(solid, at(q.x, q.y))
		}
	}
	for _, q := range t.points[lastMeasured:] {
		dashed, lows, highs = append(dashed, at(q.x, q.y)), append(lows, at(q.x, q.low)), append(highs, at(q.x, q.high))
	}
	slices.Reverse(highs)
	if len(dashed) > 1 {
		c.FillPolygon(t.look.wash(), append(lows, highs...))
		c.StrokeLines(t.look.line(true), dashed)
	}
	c.StrokeLines(t.look.line(false), solid)

	bar := draw.LineStyle{Color: t.look.colour, Width: 0.8}
	for _, q := range t.points {
		if low, high := at(q.x, q.low), at(q.x, q.high); !q.predicted && q.low < q.high {
			tip := vg.Point{X: 4}
			c.StrokeLines(bar, []vg.Point{low, high}, []vg.Point{low.Sub(tip), low.Add(tip)}, []vg.Point{high.Sub(tip), high.Add(tip)})
		}
		c.DrawGlyph(t.look.glyph(!q.predicted), at(q.x, q.y))
		if q.cutoff {
			c.DrawGlyph(cutoffMark, at(q.x, q.y))
		}
	}
}

// breakdown marks the moment at which a search was stopped. No line leads to it,
// as the whole search would have taken longer.
func breakdown(l look, x, y float64) plot.Plotter {
	mark := stopMark
	mark.Color = l.colour
	return &plotter.Scatter{XYs: plotter.XYs{{X: x, Y: y}}, GlyphStyle: mark}
}

// addRule draws a level across the plot, and returns its entry for the legend.
func (f *Figure) addRule(y float64, label string) entry {
	f.plot.Add(rule(f.scale.place(y)))
	return entry{label: label, line: ruleStyle}
}

// rule is a [plot.Plotter] for a horizontal line.
type rule float64

func (r rule) DataRange() (xMin, xMax, yMin, yMax float64) {
	return math.Inf(1), math.Inf(-1), float64(r), float64(r)
}

func (r rule) Plot(c draw.Canvas, p *plot.Plot) {
	_, toY := p.Transforms(&c)
	c.StrokeLine2(ruleStyle, c.Min.X, toY(float64(r)), c.Max.X, toY(float64(r)))
}
