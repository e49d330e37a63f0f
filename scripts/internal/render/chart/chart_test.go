package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/analyse/versus"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

func toyFigures(t *testing.T) []*Figure {
	t.Helper()
	set, err := resultfile.ReadFiles(nil, "../../../../testdata/toy.txt")
	assert.NilError(t, err)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	figures, err := Figures(new(Fonts), o)
	assert.NilError(t, err)
	return figures
}

// stroke is a line or a mark on a canvas.
type stroke struct {
	colour color.Color
	width  vg.Length
	dashed bool
	path   vg.Path
}

func drawn(f *Figure) (texts []string, strokes []stroke) {
	var canvas recorder.Canvas
	f.Draw(&canvas)
	var pen stroke
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.FillString:
			texts = append(texts, a.String)
		case *recorder.SetColor:
			pen.colour = a.Color
		case *recorder.SetLineWidth:
			pen.width = a.Width
		case *recorder.SetLineDash:
			pen.dashed = len(a.Dashes) > 0
		case *recorder.Stroke:
			pen.path = a.Path
			strokes = append(strokes, pen)
		}
	}
	return texts, strokes
}

// readBack draws a figure, and reads its lines, bars and cutoffs off the canvas against its axes.
func readBack(f *Figure) []string {
	texts, strokes := drawn(f)
	var xs, ys []vg.Length // of the grid, which spans the axes
	for _, s := range strokes {
		for _, part := range s.path {
			if s.colour == faint {
				xs, ys = append(xs, part.Pos.X), append(ys, part.Pos.Y)
			}
		}
	}
	if len(xs) == 0 {
		return nil
	}
	along := func(at vg.Length, grid []vg.Length, from, to float64) float64 {
		return from + (to-from)*float64((at-slices.Min(grid))/(slices.Max(grid)-slices.Min(grid)))
	}
	tick := f.plot.Y.Tick.Marker.Ticks(0, 0)[1]
	logarithmic := tick.Label != human.Figure(tick.Value)
	valueAt := func(at vg.Point) string {
		x, y := along(at.X, xs, f.plot.X.Min, f.plot.X.Max), along(at.Y, ys, f.plot.Y.Min, f.plot.Y.Max)
		if logarithmic {
			y = math.Pow(10, y)
		}
		// Rounding first keeps an error in the last place from deciding a tie, or from showing as -0.
		return fmt.Sprintf(" (%g, %.4g)", math.Round(x*100)/100+0, float32(math.Round(y*1e12)/1e12+0))
	}
	lines := []string{"texts: " + strings.Join(texts, " | ")}
	for _, s := range strokes {
		var what string
		first, last := s.path[0], s.path[len(s.path)-1]
		switch {
		case first.Pos.Y < slices.Min(ys): // in the legend
			continue
		case s.width == (look{}).line(false).Width && s.dashed:
			what = "forecast"
		case s.width == (look{}).line(false).Width:
			what = "line"
		case s.dashed:
			what, s.path = "rule", s.path[:1]
		case s.colour == ink && len(s.path) > 1 && s.path[1].Radius == cutoffMark.Radius:
			what, s.path = "cutoff", s.path[1:2]
		case slices.ContainsFunc(looks, func(l look) bool { return l.colour == s.colour }) && len(s.path) == 2 && first.Pos.X == last.Pos.X:
			what = "bar"
		default:
			continue
		}
		for _, part := range s.path {
			what += valueAt(part.Pos)
		}
		lines = append(lines, hex(s.colour)+" "+what)
	}
	return lines
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02X%02X%02X", r>>8, g>>8, b>>8)
}

func TestFiguresShowTheData(t *testing.T) {
	figures := toyFigures(t)
	read := map[string][]string{}
	var all strings.Builder
	for i, name := range Names(figures) {
		read[name] = readBack(figures[i])
		fmt.Fprintf(&all, "%s\n%s\n\n", name, strings.Join(read[name], "\n"))
	}
	for name, wanted := range map[string][]string{
		"toy-6x6-time":     {"#D55E00 line (2, 1.11e-05) (4, 0.001111) (6, 0.1111)", "#1A1A1A cutoff (8, 11.11)"},
		"toy-6x6-nodes":    {"#0072B2 line (2, 31) (4, 781) (6, 1.953e+04) (8, 4.883e+05)"},
		"toy-4x4-peak":     {"#D55E00 line (2, 7) (4, 13) (6, 19)"},
		"toy-size":         {"#D55E00 line (0, 0.0001093) (1, 0.1111)"},
		"toy-6x6-strength": {"#000000 line (2, -100) (4, 150)", "#000000 bar (4, 90) (4, 210)"},
	} {
		for _, want := range wanted {
			assert.Check(t, slices.Contains(read[name], want), "%s lacks %s", name, want)
		}
	}
	golden.Assert(t, all.String(), "toy.golden")
}

func TestAnyOtherUnitHasAFigure(t *testing.T) {
	var text string
	for depth, share := range []float64{0.01, 0.02, 0.04} {
		text += fmt.Sprintf("BenchmarkSearch/algo=a/depth=%d 1 5 ns/op 7 B/op %g hit-rate %d size\n", depth+1, share, -depth)
	}
	set, err := resultfile.Read(strings.NewReader(text), "f")
	assert.NilError(t, err)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	figures, err := Figures(new(Fonts), o)
	assert.NilError(t, err)
	assert.DeepEqual(t, Names(figures), []string{"search-time", "search-metric-hit-rate", "search-metric-size"})
	golden.Assert(t, strings.Join(slices.Concat(readBack(figures[1]), readBack(figures[2])), "\n")+"\n", "metrics.golden")
}

func TestAPlainAxisHasTicksForTheSmallestRange(t *testing.T) {
	axis := plot.Axis{Max: math.SmallestNonzeroFloat64}
	plainScale.fit(&axis)
	assert.Assert(t, len(axis.Tick.Marker.Ticks(axis.Min, axis.Max)) > 0)
}

func TestBothKindsOfFileHoldTheLines(t *testing.T) {
	f := toyFigures(t)[0]
	svg, err := f.SVG()
	assert.NilError(t, err)
	data, err := f.PNG()
	assert.NilError(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	assert.NilError(t, err)
	pixels := map[color.Color]int{}
	for y := range int(plotHeight.Dots(dotsAnInch)) { // above the legend
		for x := range picture.Bounds().Dx() {
			pixels[color.NRGBAModel.Convert(picture.At(x, y))]++
		}
	}
	for _, l := range looks[1:3] { // those of minimax and alphabeta
		assert.Check(t, pixels[l.colour] > 500, "the PNG has %d pixels of %s", pixels[l.colour], hex(l.colour))
		assert.Check(t, bytes.Count(svg, []byte("stroke:"+hex(l.colour))) > 10, "the SVG lacks the line in %s", hex(l.colour))
	}
}

func TestNoTwoLinesOfAFigureLookAlike(t *testing.T) {
	labels := strings.Fields("a b c d e f g h i pvs")
	p := newPalette(labels)
	assert.Equal(t, p["pvs"], newPalette([]string{"minimax", "pvs"})["pvs"])
	parts := partsOf(p, labels, func(label string) string { return label })
	assert.DeepEqual(t, parts, [][]string{strings.Fields("a b c d e f g pvs"), {"h", "i"}})
}

func TestNamesDifferAndStayInTheirFolder(t *testing.T) {
	figures := []*Figure{{Kind: Time, Subject: "../A b"}, {Kind: Time, Subject: "a/b"}, {Kind: Nodes, Subject: "日本"}}
	assert.DeepEqual(t, Names(figures), []string{"a-b-time", "a-b-time-2", "nodes"})
}

// A browser fits a line to its textLength, so no font can make one run into the next.
func TestTheEntriesOfALegendKeepApartInAnyFont(t *testing.T) {
	f := newFigure(new(Fonts), Time, "a", "b", "x", "y", plainScale)
	for _, label := range []string{"张伟张伟", "minimax", "عمر"} {
		f.add(label, looks[0], []point{{x: 1, y: 1}})
	}
	svg, err := f.finish().SVG()
	assert.NilError(t, err)
	var parsed struct {
		Texts []struct {
			X      float64 `xml:"x,attr"`
			Length float64 `xml:"textLength,attr"`
		} `xml:"g>text"`
	}
	assert.NilError(t, xml.Unmarshal(svg, &parsed))
	legend := parsed.Texts[len(parsed.Texts)-3:]
	assert.Equal(t, legend[0].Length, 4*legendFont)
	for i, next := range legend[1:] {
		assert.Check(t, next.Length > 0 && legend[i].X+legend[i].Length+swatchWidth.Points() < next.X, legend)
	}
}

func TestABoardShowsEachStoneAndNamesItsCells(t *testing.T) {
	board, err := game.ParseBoard("BW./.BB w")
	assert.NilError(t, err)
	for diagram, want := range map[game.Diagram]string{game.Squares: "2 a 1 b c", game.Columns: "1 2 3"} {
		var canvas recorder.Canvas
		f := OfPosition(new(Fonts), "a", "b", board, diagram)
		f.Draw(&canvas)
		var colour color.Color
		var stones string
		for _, action := range canvas.Actions {
			if set, ok := action.(*recorder.SetColor); ok {
				colour = set.Color
			} else if fill, ok := action.(*recorder.Fill); ok && fill.Path[1].Type == vg.ArcComp {
				stones += fmt.Sprintf("%s %.0f,%.0f; ", hex(colour), fill.Path[1].Pos.X, fill.Path[1].Pos.Y)
			}
		}
		texts, _ := drawn(f)
		assert.Equal(t, strings.Join(texts, " "), "a: b "+want)
		assert.Equal(t, stones, "#1A1A1A 87,194; #FFFFFF 202,194; #1A1A1A 202,80; #1A1A1A 317,80; ")
	}
}

func TestALegendGivesTheGameCutoffIfThereIsOne(t *testing.T) {
	set, err := resultfile.ReadFiles(nil, "../../../../testdata/toy.txt")
	assert.NilError(t, err)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	line := o.Boards[0].Lines[1]
	for want, game := range map[[2]string]*forecast.Game{
		{"minimax (one-position cutoff 8, forecast)", "cutoff (8, 11.11)"}: nil,
		{"minimax (game cutoff 6, verified)", "cutoff (6, 0.1111)"}:        {Cutoff: 6, Basis: forecast.Verified},
	} {
		line.Game = game
		f := drawer{o, new(Fonts), newPalette([]string{line.Label})}.time("toy", []cutoffs.Line{line})
		texts, _ := drawn(f)
		assert.Check(t, slices.Contains(texts, want[0]), texts)
		assert.Check(t, strings.Contains(strings.Join(readBack(f), "\n"), want[1]), readBack(f))
	}
}

func TestRatiosAreDrawnOverTheBase(t *testing.T) {
	row := versus.Row{Name: "Search/algo=a", BaseName: "Search/algo=b", Depth: 4, NodesRatio: 0.1, NodesLow: 0.05, NodesHigh: 0.2, TimeRatio: 4, TimeLow: 2, TimeHigh: 8}
	figures := Ratios(new(Fonts), &versus.Report{Rows: []versus.Row{row}})
	lines := strings.Join(readBack(figures[0]), "\n")
	for _, want := range []string{"line (3.94, 0.1)", "bar (3.94, 0.05) (3.94, 0.2)", "line (4.06, 4)", "bar (4.06, 2) (4.06, 8)", "rule (3.44, 1)"} {
		assert.Check(t, strings.Contains(lines, want), "%s\nlacks %s", lines, want)
	}
}
