package report

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// opponents gives the matches of a user's program against our simplest players.
func (s Source) opponents() []block {
	var blocks []block
	for _, line := range s.Lines() {
		if len(line.Matches) == 0 {
			continue
		}
		records := lo.Map(line.Matches, func(m results.Matched, _ int) string {
			return fmt.Sprintf("%d of %d against %s", m.Wins, m.Wins+m.Draws+m.Losses, human.Printable(m.Opponent))
		})
		blocks = append(blocks, text("%s won %s.", line.Label, human.List(records)))
		if m, found := lo.Find(line.Matches, func(m results.Matched) bool { return m.Forfeits > 0 }); found {
			blocks = append(blocks, block{Warning: human.Printable(fmt.Sprintf("%s forfeited a game against %s (%s).", line.Label, m.Opponent, m.Offence))})
		}
	}
	if blocks == nil {
		return nil
	}
	return append(blocks, tableBlock(summary.Opponents(s.Findings)), block{Note: "The simple player takes the first legal move, the random player any, and the greedy player the one that gains most at once. " +
		"Each random opening is played twice, with the colours swapped. The depth is one at which whole games are quick, and may be well short of the game cutoff."})
}
