package summary

import (
	"fmt"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/evaluations"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Evaluations returns the cost and the result at equal time of each evaluation.
func Evaluations(s evaluations.Board) *table.Table {
	t := table.New("evaluation", ">cost", ">depth reached", ">won", ">drawn", ">lost", ">Elo", ">95% interval", ">late moves")
	if len(s.Players) > 0 {
		t.Columns[0].Title += " or player"
	}
	for _, e := range s.AtEqualTime() {
		cost, m := "", e.Timed.Median
		if e.Cost != nil {
			cost = units.Seconds(e.Cost.Median(bench.UnitTime) / 1e9)
		}
		t.Add(e.Name, cost, meanDepth(m(results.UnitPlies)), units.Count(m(results.UnitWins)), units.Count(m(results.UnitDraws)), units.Count(m(results.UnitLosses)),
			units.Signed(m(results.UnitElo)), units.Signed(m(results.UnitEloLow))+" to "+units.Signed(m(results.UnitEloHigh)), units.Count(m(results.UnitLate)))
	}
	return t
}

// EvaluationsCaption says how the matches of [Evaluations] were played.
func EvaluationsCaption(s evaluations.Board) string {
	players := ""
	if len(s.Players) > 0 {
		players = ", and each player,"
	}
	return fmt.Sprintf("%s: pvs with each evaluation%s against pvs with %s, at %s a move", s.Label, players, s.Against, s.Time)
}
