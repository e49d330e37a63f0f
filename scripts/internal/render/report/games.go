package report

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
)

// throughAGame shows how the time of a move rises and falls, and what real games did.
func (s Source) throughAGame() []block {
	t := summary.GameCutoffs(s.Findings)
	if len(t.Rows) == 0 {
		return nil
	}
	blocks := []block{
		{Text: "The first move is seldom the costliest, so a cutoff that fits it can lose on time later in the game."},
		tableBlock(t), {Note: "The longest move is the one that 19 games in 20 keep within. The safe cutoff is the deepest whose whole 90% interval fits."},
	}
	blocks = append(blocks, introduced(text("Real games of each search against itself put the game cutoffs to the test."), tableBlock(summary.PlayedGames(s.Findings)))...)
	var phases, drawn []string
	for _, b := range s.featured() {
		for _, line := range principal(b, mostSideBySide) {
			if line.Game == nil {
				continue
			}
			phases = append(phases, fmt.Sprintf("%s: depth %s.", results.Label(line.Name), summary.Phases(line.Game)))
			if !line.Algorithm().HoldsTree {
				drawn = append(drawn, line.Name)
			}
		}
	}
	blocks = append(blocks, introduced(text("A program that changes its cutoff as the game goes on can look deeper. These depths fit 19 positions in 20 of each phase."), block{Items: phases})...)
	return append(blocks, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Game && slices.Contains(drawn, f.Series) }))
}

// hardestPositions lists the moves to the costliest position that each survey of games met.
func (s Source) hardestPositions() []block {
	var items []string
	for _, line := range s.Lines() {
		if line.Game != nil && line.Game.Hardest != "" {
			items = append(items, results.Label(line.Name)+": "+line.Game.Hardest)
		}
	}
	return introduced(block{Heading: "The moves to the hardest positions"}, block{Items: items})
}
