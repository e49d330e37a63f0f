package summary

import (
	"fmt"

	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Match returns the result of a match for a terminal.
func Match(r *contest.MatchResult) string {
	t := document.NewTable("player", ">depth", ">time a move", ">longest", ">late", ">forfeits")
	for _, p := range r.Players {
		t.Add(p.Name, meanDepth(p.Depth), human.Seconds(p.Seconds), human.Seconds(p.LongestSeconds), fmt.Sprint(p.Late), fmt.Sprint(p.Failures))
	}
	return fmt.Sprintf("%s against %s: %d won, %d drawn, %d lost (%.1f%%)\nElo %s, 95%% interval %s to %s, over %s\n\n%s",
		r.Players[0].Name, r.Players[1].Name, r.Wins, r.Draws, r.Losses, 100*r.Score,
		human.Signed(r.Elo), human.Signed(r.EloLow), human.Signed(r.EloHigh), human.Plural(r.Openings, "opening"), t)
}

// meanDepth is empty for a player that reports none.
func meanDepth(plies float64) string {
	if plies == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", plies)
}
