package report

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
)

// faults says what the check of a user's program looked for, and shows what it found.
func (s Source) faults() (blocks []block) {
	for _, line := range s.Lines() {
		if _, words := line.CheckVerdict(); len(line.Checks) > 0 {
			blocks = append(blocks, text("%s %s.", results.Label(line.Name), words))
		}
		if c := line.PlayCheck; c != nil {
			blocks = append(append(blocks, text("%s %s.", results.Label(line.Name), c.Verdict())), summary.CheckBlocks(c)...)
		}
	}
	if !slices.ContainsFunc(s.Lines(), func(l cutoffs.Line) bool { return l.PlayCheck != nil }) {
		return blocks
	}
	return append(blocks, block{Note: "The check of moves knows nothing of the evaluation. It looks for a move that is illegal, a crash, a forced win or loss that " +
		"lies within the cutoff and is missed, and a search that goes deeper or less deep than it is told to."})
}
