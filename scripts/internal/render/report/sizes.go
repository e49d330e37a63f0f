package report

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

func (s Source) sizes() []block {
	var items []string
	for _, family := range cutoffs.SizeFamilies(s.Findings) {
		for _, g := range family.Growth {
			if sentence := growthOf(family, g); sentence != "" {
				items = append(items, sentence)
			}
		}
	}
	return []block{{Items: items}, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Size })}
}

// growthOf compares the smallest and the largest board that were measured.
func growthOf(family cutoffs.SizeFamily, g cutoffs.Growth) string {
	timed := slices.DeleteFunc(slices.Clone(g.Points), func(p cutoffs.SizePoint) bool { return p.Median(bench.UnitTime) <= 0 })
	if len(timed) < 2 {
		return ""
	}
	small, large := timed[0], timed[len(timed)-1]
	sentence := fmt.Sprintf("%s, %s at depth %d: %s on %s and %s on %s, which is %s times as long", family.Label, g.Label, g.Depth,
		human.Seconds(results.Median(small.Seconds())), family.Sizes[small.Size], human.Seconds(results.Median(large.Seconds())), family.Sizes[large.Size],
		human.Figure(large.Median(bench.UnitTime)/small.Median(bench.UnitTime)))
	if nodes := small.Median(bench.UnitNodes); nodes > 0 {
		sentence += fmt.Sprintf(" for %s times the nodes", human.Figure(large.Median(bench.UnitNodes)/nodes))
	}
	if small.Depth < g.Depth {
		sentence += fmt.Sprintf(". On %s the search is complete at depth %d, so that is its time", family.Sizes[small.Size], small.Depth)
	}
	return sentence + "."
}
