package summary

import (
	"fmt"

	"github.com/plybench/plybench/scripts/internal/arena/match"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Match returns the result of a match for a terminal.
func Match(r *match.Result) string {
	t := table.New("player", ">depth", ">time a move", ">longest", ">late", ">forfeits")
	for _, p := range r.Players {
		t.Add(p.Name, meanDepth(p.Depth), units.Seconds(p.Seconds), units.Seconds(p.LongestSeconds), fmt.Sprint(p.Late), fmt.Sprint(p.Failures))
	}
	return fmt.Sprintf("%s against %s: %d won, %d drawn, %d lost (%.1f%%)\nElo %s, 95%% interval %s to %s, over %s\n\n%s",
		r.Players[0].Name, r.Players[1].Name, r.Wins, r.Draws, r.Losses, 100*r.Score,
		units.Signed(r.Elo), units.Signed(r.EloLow), units.Signed(r.EloHigh), prose.Plural(r.Openings, "opening"), t)
}

// meanDepth is empty for a player that reports none.
func meanDepth(plies float64) string {
	if plies == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", plies)
}
