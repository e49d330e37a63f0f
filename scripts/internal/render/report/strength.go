package report

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

func (s Source) strength() (blocks []block) {
	for _, board := range cutoffs.Evaluations(s.Set) {
		timed := slices.DeleteFunc(board.AtEqualTime(), func(e cutoffs.Evaluation) bool { return e.Name == board.Against })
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
			verdicts = append(verdicts, fmt.Sprintf("%s %s (%s Elo)", e.Name, verdict, human.Signed(e.Timed.Median(results.UnitElo))))
		}
		blocks = append(blocks, text("On %s, against %s at %s a move, %s.", board.Label, board.Against, board.Time, human.List(verdicts)), tableBlock(summary.Evaluations(board)))
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "Both sides use pvs, except in the row of a player. Cost is for one call of the evaluation. The opponent's own row is a control, and should be near zero."})
	}
	return append(blocks, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Strength }))
}
