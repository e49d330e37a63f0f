package report

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/evaluations"
	"github.com/plybench/plybench/scripts/internal/analyse/growth"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/flame"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

func (s Source) sizes() []block {
	var items []string
	for _, family := range growth.Families(s.Findings) {
		for _, g := range family.Growth {
			if sentence := growthOf(family, g); sentence != "" {
				items = append(items, sentence)
			}
		}
	}
	figures := s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Size })
	if len(items) == 0 {
		return figures
	}
	return append([]block{{Items: items}}, figures...)
}

// growthOf compares the smallest and the largest board that were measured.
func growthOf(family growth.Family, g growth.Growth) string {
	var measured []int
	for i, p := range g.Points {
		if p.Benchmark != nil && p.Median(bench.UnitTime) > 0 {
			measured = append(measured, i)
		}
	}
	if len(measured) < 2 {
		return ""
	}
	first, last := measured[0], measured[len(measured)-1]
	small, large := g.Points[first], g.Points[last]
	sentence := fmt.Sprintf("%s, %s at depth %d: %s on %s and %s on %s, which is %s times as long", family.Label, g.Label, g.Depth,
		units.Seconds(results.Median(small.Seconds())), family.Sizes[first], units.Seconds(results.Median(large.Seconds())), family.Sizes[last],
		units.Figure(large.Median(bench.UnitTime)/small.Median(bench.UnitTime)))
	if nodes := small.Median(bench.UnitNodes); nodes > 0 {
		sentence += fmt.Sprintf(" for %s times the nodes", units.Figure(large.Median(bench.UnitNodes)/nodes))
	}
	if small.Depth < g.Depth {
		sentence += fmt.Sprintf(". On %s the search is complete at depth %d, so that is its time", family.Sizes[first], small.Depth)
	}
	return sentence + "."
}

func (s Source) hotSpots() (blocks []block) {
	const functions = 5
	for _, p := range s.Profiles {
		blocks = append(blocks, block{Heading: p.Title}, block{Flame: new(flame.Of(p))},
			text("Of %s: %s.", prose.Plural(int(p.Samples), "sample"), summary.Parts(p)), tableBlock(summary.Functions(p, functions)))
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "In a flame graph a function stands above those that it calls, and is as wide as its share of the time. All plies are folded into one."})
	}
	return blocks
}

func (s Source) strength() (blocks []block) {
	for _, board := range evaluations.Of(s.Set) {
		timed := slices.DeleteFunc(slices.Concat(board.Evaluations, board.Players), func(e evaluations.Evaluation) bool { return e.Timed == nil || e.Name == board.Against })
		if len(timed) == 0 {
			continue
		}
		var verdicts []string
		for _, e := range timed {
			verdict := "cannot be told from it"
			if e.Timed.Median(results.UnitEloLow) > 0 {
				verdict = "is stronger"
			} else if e.Timed.Median(results.UnitEloHigh) < 0 {
				verdict = "is weaker"
			}
			verdicts = append(verdicts, fmt.Sprintf("%s %s (%s Elo)", e.Name, verdict, units.Signed(e.Timed.Median(results.UnitElo))))
		}
		blocks = append(blocks, text("On %s, against %s at %s a move, %s.", board.Label, board.Against, board.Time, prose.List(verdicts)), tableBlock(summary.Evaluations(board)))
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "Both sides use pvs, except in the row of a player. Cost is for one call of the evaluation. The opponent's own row is a control, and should be near zero."})
	}
	return append(blocks, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Strength })...)
}
