package report

import (
	"fmt"

	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

func (s Source) trials() []block {
	trials := s.Trials()
	if len(trials) == 0 {
		return nil
	}
	var predicted, right, timed, inside int
	for _, t := range trials {
		if t.Repeat {
			continue
		}
		predicted++
		if t.Foreseen() {
			right++
		}
		if in, known := t.InInterval(); known {
			timed++
			if in {
				inside++
			}
		}
	}
	words := "A one-position cutoff was forecast, and then the depths at it and next to it were really run."
	if predicted > 0 {
		words += fmt.Sprintf(" Whether a depth fits was forecast rightly in %d of %s, leaving out depths already measured.", right, human.Plural(predicted, "trial"))
	}
	if timed > 0 {
		words += fmt.Sprintf(" The time fell inside the 90%% interval in %d of the %d where that can be told.", inside, timed)
	}
	return []block{{Text: words}, tableBlock(summary.Trials(trials, s.Budget)), {
		Note: "Each forecast stands here as it was made. The rest of this report takes in what was measured since, so its cutoffs can differ. " +
			"Where a trial was stopped but a sweep ran the same depth to its end, the outcome is the sweep's time.",
	}}
}
