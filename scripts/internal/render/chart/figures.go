package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// maxFigures keeps a file with thousands of series from filling a disk.
const maxFigures = 600

// Figures draws whatever o has data for, board by board and then by size.
func Figures(fonts *Fonts, o *cutoffs.Findings) ([]*Figure, error) {
	d := drawer{o, fonts, newPalette(lo.Map(o.Lines(), func(l cutoffs.Line, _ int) string { return l.Label }))}
	var figures []*Figure
	strengths := cutoffs.Evaluations(o.Set)
	tooMany := fmt.Errorf("%s needs more than the limit of %d figures; draw a part of it", o.Set.Source(), maxFigures)
	for _, board := range o.Boards {
		if figures = append(figures, d.board(board)...); len(figures) > maxFigures {
			return nil, tooMany
		}
	}
	for _, family := range cutoffs.SizeFamilies(o) {
		parts := partsOf(d.palette, family.Growth, func(g cutoffs.Growth) string { return g.Label })
		for i, part := range parts {
			figures = append(figures, d.size(partName(family.Label, i, len(parts)), family.Sizes, part))
		}
	}
	if len(figures)+len(strengths) > maxFigures {
		return nil, tooMany
	}
	return lo.Compact(append(figures, strengthFigures(fonts, strengths)...)), nil
}

// board draws each metric against depth.
func (d drawer) board(board cutoffs.Board) (figures []*Figure) {
	deepened := lo.Filter(board.Lines, func(l cutoffs.Line, _ int) bool { return l.TakesDepth() })
	parts := partsOf(d.palette, deepened, func(l cutoffs.Line) string { return l.Label })
	for i, lines := range parts {
		subject := partName(board.Label, i, len(parts))
		figures = append(figures, d.time(subject, lines), d.nodes(subject, lines), d.metric(Peak, results.UnitOf(bench.UnitPeak), "most nodes held at once", subject, lines))
		for _, u := range cutoffs.OtherUnits(lines) {
			figures = append(figures, d.metric(kindOf(u), u, u.Label, subject, lines))
		}
	}
	figures = lo.Compact(figures)
	for _, f := range figures {
		f.Board = board.Label
	}
	return figures
}

// partsOf divides lines among figures so that no two in one have the same look.
func partsOf[T any](p palette, lines []T, label func(T) string) [][]T {
	var parts [][]T
	used := map[look]int{}
	for _, line := range lines {
		l := p[label(line)]
		if used[l] == len(parts) {
			parts = append(parts, nil)
		}
		parts[used[l]] = append(parts[used[l]], line)
		used[l]++
	}
	return parts
}

func partName(label string, i, parts int) string {
	if parts == 1 {
		return label
	}
	return fmt.Sprintf("%s (%d of %d)", label, i+1, parts)
}

type drawer struct {
	*cutoffs.Findings
	fonts   *Fonts
	palette palette
}

// forecastPoints returns the measured depths, those predicted beyond them, and
// the cutoff wherever it falls.
func forecastPoints(f forecast.Forecast, of func(forecast.Depth) point) (points []point) {
	lastMeasured := -1
	for _, d := range f.Depths {
		if d.Measured {
			lastMeasured = d.Depth
		}
	}
	for _, d := range f.Depths {
		p := of(d)
		p.x, p.predicted, p.cutoff = float64(d.Depth), !d.Measured, p.cutoff && d.Depth > 0
		if d.Measured || p.cutoff || d.Depth > lastMeasured && d.Over == 0 && (f.LimitedBy == "" || d.Depth <= f.Cutoff) {
			points = append(points, p)
		}
	}
	return points
}

func (d drawer) time(subject string, lines []cutoffs.Line) *Figure {
	f := newFigure(d.fonts, Time, subject, "time against "+d.DepthKey, d.DepthKey, "time, with 90% intervals", timeScale)
	var kinds []string
	var stops bool
	for _, line := range lines {
		cutoff := line.Answer()
		points := forecastPoints(line.Forecast, func(at forecast.Depth) point {
			return point{y: at.Seconds, low: at.Low, high: at.High, cutoff: at.Depth == cutoff.Depth}
		})
		label, end := line.Label, line.Ending()
		if cutoff.Known() {
			label = fmt.Sprintf("%s (%s %s, %s)", label, cutoff.Kind, cutoff.Figure(), cutoff.Grounds())
		}
		if slices.ContainsFunc(points, func(p point) bool { return p.cutoff }) {
			kinds = append(kinds, string(cutoff.Kind))
		}
		if f.add(label, d.palette[line.Label], points) && stoppedPast(end, points) {
			f.plot.Add(breakdown(d.palette[line.Label], float64(end.Depth), timeScale.place(end.Seconds)))
			stops = true
		}
	}
	marks := []entry{f.addRule(d.Budget, human.Seconds(d.Budget)+" budget")}
	if kinds != nil {
		marks = append(marks, entry{label: strings.Join(lo.Uniq(kinds), " or "), glyph: cutoffMark})
	}
	if stops {
		marks = append(marks, entry{label: "stopped by time or memory", glyph: stopMark})
	}
	return f.finish(marks...)
}

// stoppedPast reports whether a search hit a limit deeper than any of the points.
func stoppedPast(stop *results.Stop, points []point) bool {
	return stop != nil && (stop.Reason == results.OutOfTime || stop.Reason == results.OutOfMemory) &&
		timeScale.shows(stop.Seconds) && float64(stop.Depth) > points[len(points)-1].x
}

func (d drawer) nodes(subject string, lines []cutoffs.Line) *Figure {
	f := newFigure(d.fonts, Nodes, subject, "nodes against "+d.DepthKey, d.DepthKey, "nodes visited", countScale)
	for _, line := range lines {
		f.add(line.Label, d.palette[line.Label], forecastPoints(line.Forecast, func(at forecast.Depth) point { return point{y: at.Nodes} }))
	}
	return f.finish()
}

// kindOf returns a kind for the figures of a unit, which no other kind of figure has.
func kindOf(u results.Unit) Kind { return Kind(Slug("metric " + u.Label)) }

// metric draws the medians in any unit, with 90% intervals where the samples differ.
func (d drawer) metric(kind Kind, u results.Unit, yLabel, subject string, lines []cutoffs.Line) *Figure {
	all, lowest, highest := make([][]point, len(lines)), math.Inf(1), 0.0
	for i, line := range lines {
		for _, p := range line.Points {
			if values := p.Values(u.Name); len(values) > 0 {
				at := point{x: float64(p.Depth), y: results.Median(values)}
				at.low, at.high = results.Interval(values, 0.9)
				all[i], lowest, highest = append(all[i], at), min(lowest, at.y), max(highest, at.y)
			}
		}
	}
	// What stays small, as a depth-first peak or a share does, shows best on a plain axis.
	f := newFigure(d.fonts, kind, subject, u.Label+" against "+d.DepthKey, d.DepthKey, yLabel, scale{lowest > 0 && highest > 5000, u.Format})
	for i, line := range lines {
		f.add(line.Label, d.palette[line.Label], all[i])
	}
	if !f.scale.log {
		f.plot.Y.Min, f.plot.Y.Max = min(f.plot.Y.Min, 0), max(f.plot.Y.Max, 0)
	}
	return f.finish()
}

func (d drawer) size(subject string, sizes []string, lines []cutoffs.Growth) *Figure {
	f := newFigure(d.fonts, Size, subject, "time against board size", "board size", "time, with 90% intervals", timeScale)
	for _, g := range lines {
		var points []point
		for _, p := range g.Points {
			points = append(points, point{x: float64(p.Size), y: results.Median(p.Seconds()), low: p.Low, high: p.High})
		}
		f.add(g.Title(d.DepthKey), d.palette[g.Label], points)
	}
	if f = f.finish(); f != nil {
		fitNames(&f.plot.X, sizes)
	}
	return f
}
