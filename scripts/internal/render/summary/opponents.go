package summary

import (
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Opponents returns how each search did against our simplest players, which is empty if none met them.
func Opponents(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">depth", "against", ">won", ">drawn", ">lost", ">score", "")
	for _, line := range o.Lines() {
		for _, m := range line.Matches {
			score := (float64(m.Wins) + float64(m.Draws)/2) / float64(max(m.Wins+m.Draws+m.Losses, 1))
			t.Add(line.Board, line.Label, lo.Ternary(m.Depth > 0, strconv.Itoa(m.Depth), ""), human.Printable(m.Opponent), strconv.Itoa(m.Wins), strconv.Itoa(m.Draws),
				strconv.Itoa(m.Losses), human.Percent(score), lo.Ternary(m.Forfeits > 0, strconv.Itoa(m.Forfeits)+" forfeited", ""))
		}
	}
	return t
}
