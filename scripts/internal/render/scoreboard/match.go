// Package scoreboard shows how games came out: forfeits, a sequential test, and a tournament
// as text, as CSV and as a page.
package scoreboard

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Test returns how a match's sequential test ended, or nothing if it had none.
func Test(r *contest.MatchResult) string {
	t := r.SPRT
	if t == nil {
		return ""
	}
	return fmt.Sprintf("\nPairs that made 0, ½, 1, 1½ and 2 points: %v\nSPRT of %g against %g Elo, with error rates of %s and %s: LLR %.2f (%.2f, %.2f), %s\n",
		r.Pentanomial, t.Elo0, t.Elo1, human.Percent(t.Alpha), human.Percent(t.Beta), t.LLR, t.Lower, t.Upper, t.Result)
}

// Forfeits returns, for a terminal, the first forfeit of each player for each reason.
func Forfeits(all []results.Forfeit) string {
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(human.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, alike := range lo.PartitionBy(all, func(f results.Forfeit) [2]string { return [2]string{f.Player, string(f.Reason)} }) {
		f := alike[0]
		line("")
		line("%s forfeited %s (%s). In game %d, against %s:", f.Player, human.Plural(len(alike), "game"), f.Reason, f.Game, f.Opponent)
		line("  %s", f.Detail)
		line("  position: %s", f.Position)
		for said := range strings.Lines(f.Stderr) {
			line("  stderr: %s", strings.Join(strings.Fields(said), " "))
		}
	}
	return text.String()
}
