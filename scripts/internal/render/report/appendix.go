package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// allCutoffs gives the one-position cutoff of every search that takes a depth, and where it stopped.
func (s Source) allCutoffs() []block {
	deepened := s.Of(slices.DeleteFunc(s.Lines(), func(l cutoffs.Line) bool { return !l.TakesDepth() }))
	if len(deepened.Lines()) == 0 {
		return nil
	}
	return append([]block{{Heading: summary.CutoffsTitle(deepened)}, tableBlock(summary.Cutoffs(deepened)), {Note: strings.ReplaceAll(summary.Key, "\n", " ")}},
		introduced(block{Heading: "Where each series stopped"}, tableBlock(summary.Stops(deepened)))...)
}

// reading returns a measured figure, written by show, or "" if there is none.
func reading(line cutoffs.Line, depth int, unit string, show func(float64) string) string {
	if p, ok := line.At(depth); ok && len(p.Values(unit)) > 0 {
		return show(p.Median(unit))
	}
	return ""
}

// shownDepths are those that were measured, and the cutoff.
func shownDepths(line cutoffs.Line) []forecast.Depth {
	deepest, _ := line.Deepest()
	return slices.DeleteFunc(slices.Clone(line.Forecast.Depths), func(d forecast.Depth) bool {
		return d.Depth != line.Answer().Depth && (!d.Measured || d.Depth > deepest.Depth)
	})
}

// measurements gives every figure of every board, and the pictures that have not been shown.
func (s Source) measurements(shown []*chart.Figure) (blocks []block) {
	for _, b := range s.Boards {
		t := document.NewTable("search", ">"+s.DepthKey, ">nodes", ">expanded", ">time", ">90% interval", ">samples", ">peak nodes", ">memory")
		for _, line := range b.Lines {
			for _, d := range shownDepths(line) {
				if d.Measured {
					t.Add(line.Label, lo.Ternary(line.TakesDepth(), strconv.Itoa(d.Depth), ""), reading(line, d.Depth, bench.UnitNodes, human.Count), reading(line, d.Depth, bench.UnitExpanded, human.Count),
						summary.TimeOf(d), summary.IntervalOf(d), strconv.Itoa(d.Samples), reading(line, d.Depth, bench.UnitPeak, human.Count), reading(line, d.Depth, bench.UnitResident, human.Bytes))
				} else {
					t.Add(line.Label, strconv.Itoa(d.Depth), summary.NodesOf(d), "", summary.TimeOf(d), summary.IntervalOf(d), "none", "", "")
				}
			}
		}
		if len(t.Rows) > 0 {
			pictures := s.figures(func(f *chart.Figure) bool { return f.Board == b.Label && !slices.Contains(shown, f) })
			blocks = append(blocks, block{Heading: "Every measurement on " + b.Label}, pictures, tableBlock(t))
		}
	}
	return blocks
}
