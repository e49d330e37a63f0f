package report

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/record"
)

func (s Source) sizes() []block {
	var items []string
	for _, family := range s.Families() {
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
func growthOf(family outlook.Family, g outlook.Growth) string {
	var measured []int
	for i, p := range g.Points {
		if p.Benchmark != nil && p.Median(metric.Time) > 0 {
			measured = append(measured, i)
		}
	}
	if len(measured) < 2 {
		return ""
	}
	first, last := measured[0], measured[len(measured)-1]
	small, large := g.Points[first], g.Points[last]
	sentence := fmt.Sprintf("%s, %s at depth %d: %s on %s and %s on %s, which is %s times as long", family.Label, g.Label, g.Depth,
		human.Seconds(record.Median(small.Seconds())), family.Sizes[first], human.Seconds(record.Median(large.Seconds())), family.Sizes[last],
		human.Figure(large.Median(metric.Time)/small.Median(metric.Time)))
	if nodes := small.Median(metric.Nodes); nodes > 0 {
		sentence += fmt.Sprintf(" for %s times the nodes", human.Figure(large.Median(metric.Nodes)/nodes))
	}
	return sentence + "."
}

func (s Source) hotSpots() (blocks []block) {
	const functions = 5
	for _, p := range s.Profiles {
		blocks = append(blocks, block{Heading: p.Title}, block{Flame: new(p.Flame())},
			text("Of %s: %s.", human.Plural(int(p.Samples), "sample"), p.PartsText()), table(p.Table(functions)))
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "In a flame graph a function stands above those that it calls, and is as wide as its share of the time. All plies are folded into one."})
	}
	return blocks
}

func (s Source) strength() (blocks []block) {
	for _, board := range s.Strengths() {
		timed := slices.DeleteFunc(slices.Clone(board.Evaluations), func(e outlook.Evaluation) bool { return e.Timed == nil || e.Name == board.Against })
		if len(timed) == 0 {
			continue
		}
		var verdicts []string
		for _, e := range timed {
			verdict := "cannot be told from it"
			if e.Timed.Median(metric.EloLow) > 0 {
				verdict = "is stronger"
			} else if e.Timed.Median(metric.EloHigh) < 0 {
				verdict = "is weaker"
			}
			verdicts = append(verdicts, fmt.Sprintf("%s %s (%s Elo)", e.Name, verdict, human.Signed(e.Timed.Median(metric.Elo))))
		}
		blocks = append(blocks, text("On %s, against %s at %s a move, %s.", board.Label, board.Against, board.Time, human.List(verdicts)), table(board.Table()))
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "Both players use pvs. Cost is for one call of the evaluation. The opponent's own row is a control, and should be near zero."})
	}
	return append(blocks, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Strength })...)
}
