package report

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// sizes gives the costs of the boards of each game at the depths that they share.
func (s Source) sizes() (blocks []block) {
	boards := lo.KeyBy(s.Boards, func(b cutoffs.Board) string { return b.Label })
	for _, family := range cutoffs.SizeFamilies(s.Findings) {
		var rows []costRow
		for _, depth := range depthsAcross(family) {
			for _, label := range family.Boards {
				rows = append(rows, costRow{boards[label], depth})
			}
		}
		items := lo.Compact(lo.Map(family.Growth, func(g cutoffs.Growth, _ int) string { return growthOf(family, g) }))
		blocks = append(blocks, block{Items: items}, s.costTable(rows))
	}
	return append(blocks, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Size }))
}

// depthsAcross returns the deepest depth that a family shares, after as many of the even ones before it as there is room for.
func depthsAcross(family cutoffs.SizeFamily) []int {
	deepest := family.Growth[0].Depth
	depths := append(lo.RangeWithSteps(2, deepest, 2), deepest)
	return depths[max(len(depths)-max(mostDepths/len(family.Sizes), 1), 0):]
}

// growthOf compares the smallest and the largest board that were measured.
func growthOf(family cutoffs.SizeFamily, g cutoffs.Growth) string {
	timed := slices.DeleteFunc(slices.Clone(g.Points), func(p cutoffs.SizePoint) bool { return p.Median(bench.UnitTime) <= 0 })
	if len(timed) < 2 {
		return ""
	}
	small, large := timed[0], timed[len(timed)-1]
	sentence := fmt.Sprintf("%s, %s: %s on %s and %s on %s, which is %s times as long", family.Label, g.Title(results.DepthKey),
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
