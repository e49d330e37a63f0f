package summary

import (
	"fmt"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Evaluations returns the cost and the result at equal time of each evaluation.
func Evaluations(s cutoffs.EvaluatedBoard) *document.Table {
	t := document.NewTable("evaluation", ">cost", ">depth reached", ">won", ">drawn", ">lost", ">Elo", ">95% interval", ">late moves")
	if len(s.Players) > 0 {
		t.Columns[0].Title += " or player"
	}
	for _, e := range s.AtEqualTime() {
		cost, m := "", e.Timed.Median
		if e.Cost != nil {
			cost = human.Seconds(e.Cost.Median(bench.UnitTime) / 1e9)
		}
		t.Add(e.Name, cost, meanDepth(m(results.UnitPlies)), human.Count(m(results.UnitWins)), human.Count(m(results.UnitDraws)), human.Count(m(results.UnitLosses)),
			human.Signed(m(results.UnitElo)), human.Signed(m(results.UnitEloLow))+" to "+human.Signed(m(results.UnitEloHigh)), human.Count(m(results.UnitLate)))
	}
	return t
}

// EvaluationsCaption says how the matches of [Evaluations] were played.
func EvaluationsCaption(s cutoffs.EvaluatedBoard) string {
	players := ""
	if len(s.Players) > 0 {
		players = ", and each player,"
	}
	return fmt.Sprintf("%s: pvs with each evaluation%s against pvs with %s, at %s a move", s.Label, players, s.Against, s.Time)
}
