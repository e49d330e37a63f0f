package report

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// faults says what the check of a user's program looked for, and shows what it found.
func (s Source) faults() (blocks []block) {
	for _, line := range s.Lines() {
		if _, words := line.CheckVerdict(); len(line.Checks) > 0 {
			blocks = append(blocks, text("%s %s.", results.Label(line.Name), words))
		}
		c := line.PlayCheck
		if c == nil {
			continue
		}
		blocks = append(blocks, text("%s %s.", results.Label(line.Name), c.Verdict()), block{Items: summary.CheckScope(c)})
		for _, note := range summary.CheckNotes(c) {
			blocks = append(blocks, block{Text: note})
		}
		for _, f := range c.Faults {
			blocks = append(blocks, block{Heading: human.Capital(summary.FaultTitle(f))}, block{Code: f.Board}, block{Items: summary.FaultStory(f)}, block{Code: f.Command})
		}
	}
	if !slices.ContainsFunc(s.Lines(), func(l cutoffs.Line) bool { return l.PlayCheck != nil }) {
		return blocks
	}
	return append(blocks, block{Note: "The check of moves knows nothing of the evaluation. It looks for a move that is illegal, a crash, a forced win or loss that " +
		"lies within the cutoff and is missed, and a search that goes deeper or less deep than it is told to."})
}
