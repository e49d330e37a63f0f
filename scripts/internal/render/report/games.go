package report

import (
	"fmt"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// gameAnswer gives the game cutoffs, where whole games were surveyed.
func (s Source) gameAnswer() (blocks []block) {
	t := summary.GameCutoffs(s.Findings)
	if len(t.Rows) == 0 {
		return nil
	}
	for _, b := range s.featured() {
		var reach []string
		for _, line := range b.Lines {
			if line.Game != nil && line.Game.Cutoff > 0 {
				reach = append(reach, fmt.Sprintf("%s to depth %d", line.Label, line.Game.Cutoff))
			}
		}
		if reach != nil {
			blocks = append(blocks, text("On %s, every move of a game should keep within %s with %s.", b.Label, units.Seconds(s.Budget), prose.List(reach)))
		}
	}
	return append(blocks, tableBlock(t), block{Note: summary.GameKey + " The longest move is the one that 19 games in 20 keep within."})
}

// throughAGame shows how the time of a move rises and falls, and what real games did.
func (s Source) throughAGame() (blocks []block) {
	var items []string
	for _, line := range s.Lines() {
		if g := line.Game; g != nil {
			items = append(items, fmt.Sprintf("%s: depth %s. Its hardest position follows the moves %s.", results.Label(line.Name), summary.Phases(g), g.Hardest))
		}
	}
	if items == nil {
		return nil
	}
	blocks = []block{{Text: "A program that changes its cutoff as the game goes on can look deeper. These depths fit 19 positions in 20 of each phase."}, {Items: items}}
	if played := summary.PlayedGames(s.Findings); len(played.Rows) > 0 {
		blocks = append(blocks, block{Text: "Real games of each search against itself put the game cutoffs to the test."}, tableBlock(played))
	}
	return append(blocks, s.figures(func(f *chart.Figure) bool { return f.Kind == chart.Game })...)
}
