package forecast

import (
	"cmp"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Game is the game cutoff of one series.
type Game struct {
	// Cutoff is the deepest depth at which we are 95% sure that, in 19 games out of 20, no move passes the budget. It is 0 if none is.
	Cutoff int `json:"game_cutoff"`
	// Basis says what it rests on.
	Basis Basis `json:"game_basis"`
	// Complete says that no deeper cutoff would do more work on any move.
	Complete bool `json:"game_complete"`
	// LimitedBy is "memory" if the next depth does not fit there, whatever the budget.
	LimitedBy results.Reason `json:"game_limited_by,omitempty"`
	// Hardest is the moves to the costliest position that was met, at the cutoff.
	Hardest string `json:"hardest_moves"`
	// Depths ends before the first that does not fit in memory.
	Depths []GameDepth `json:"game_depths"`
	// Played holds the real games that tested a cutoff, and Verified the real searches of the hardest position.
	Played   []results.PlayedGame `json:"games_played,omitempty"`
	Verified []results.PlayedGame `json:"hardest_searched,omitempty"`

	// Costs and Budget are what all this was worked out from.
	Costs  *results.GameCosts `json:"-"`
	Budget float64            `json:"-"`
}

// Basis is how much of a game cutoff was really run.
type Basis string

// The bases, from the least sure.
const (
	Predicted Basis = "forecast"
	// Verified is a forecast that has held in a real search of the hardest position found.
	Verified Basis = "verified"
	// Played is a cutoff that has held in enough real games.
	Played Basis = "played"
)

// GameDepth is the time that every move keeps within, in 19 games out of 20, with its 90% interval.
type GameDepth struct {
	Depth   int     `json:"depth"`
	Seconds float64 `json:"seconds"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	// Games is how many real games the time is from; with none, it is predicted.
	Games int `json:"games"`
}

// At returns the entry for a depth.
func (g *Game) At(depth int) (GameDepth, bool) {
	return lo.Find(g.Depths, func(d GameDepth) bool { return d.Depth == depth })
}

// EnoughGames is the fewest real games that can overrule a prediction for the better.
const EnoughGames = 20

// OfGames returns nil for a series whose games were not surveyed. ofStart is the forecast for its first move.
func OfGames(s *results.Series, ofStart Forecast, budget float64) *Game {
	if s.Game == nil || len(s.Game.Depths) == 0 {
		return nil
	}
	g := &Game{Basis: Predicted, Costs: s.Game, Budget: budget, Played: s.Played, Verified: s.Verified, Depths: []GameDepth{}}
	memory := math.Inf(1)
	if s.Run != nil && s.Run.Settings.Memory > 0 {
		memory = float64(s.Run.Settings.Memory)
	}
	overran := false
	for i, cost := range s.Game.Depths {
		d, v := g.judge(cost, memory)
		if ofStart.Problem == "" && !ofStart.Complete && d.Depth > ofStart.Cutoff { // every game has the start in it
			v.fits, v.refuted = false, true
		}
		if v.outOfMemory && g.Cutoff == i {
			g.LimitedBy = results.OutOfMemory
		}
		if len(g.Depths) == i && !v.outOfMemory {
			g.Depths = append(g.Depths, d)
		}
		// Real games that held speak for the depths before them too, where only doubt had stopped the cutoff.
		overran = overran || v.refuted
		if v.fits && !overran && (g.Cutoff == i || v.basis == Played) {
			g.Cutoff, g.Basis, g.Complete, g.LimitedBy = d.Depth, v.basis, cost.Complete, ""
		}
		if (g.Cutoff == d.Depth || i == 0) && cost.Hardest >= 0 && cost.Hardest < len(s.Game.Hardest) {
			g.Hardest = human.Printable(s.Game.Hardest[cost.Hardest])
		}
	}
	return g
}

// verdict is whether one depth is safe to play at. refuted says that a real search has shown that it is not.
type verdict struct {
	basis                      Basis
	fits, refuted, outOfMemory bool
}

// judge goes by real games where there are enough, or where too many have overrun, and otherwise by the prediction.
func (g *Game) judge(cost results.GameCost, memory float64) (GameDepth, verdict) {
	d := GameDepth{Depth: cost.Depth, Seconds: cost.Seconds}
	d.Low, d.High = around(cost.Seconds, cost.Spread)
	_, bytes := around(cost.Nodes*g.Costs.BytesPerNode, cost.Spread)
	v := verdict{basis: Predicted, fits: d.High <= g.Budget && bytes <= memory, outOfMemory: bytes > memory}

	atDepth := func(played results.PlayedGame, _ int) bool { return played.Depth == d.Depth }
	if trial, tried := lo.Last(lo.Filter(g.Verified, atDepth)); tried {
		v.refuted, v.outOfMemory = !trial.Kept(g.Budget) && (!trial.Stopped || trial.OutOfMemory || trial.Longest >= g.Budget), v.outOfMemory || trial.OutOfMemory
		if v.fits = v.fits && !v.refuted; trial.Kept(g.Budget) {
			v.basis = Verified
		}
	}
	games := lo.Filter(g.Played, atDepth)
	overruns := lo.CountBy(games, func(played results.PlayedGame) bool { return !played.Kept(g.Budget) })
	allowed := max(len(games)-results.NineteenInTwenty(len(games)), 1)
	if len(games) < EnoughGames && overruns <= allowed {
		return d, v
	}
	slices.SortFunc(games, func(a, b results.PlayedGame) int {
		return cmp.Or(cmp.Compare(lo.Ternary(a.Stopped, 1, 0), lo.Ternary(b.Stopped, 1, 0)), cmp.Compare(a.Longest, b.Longest))
	})
	deciding := games[len(games)-1-allowed]
	if d.Seconds, d.Games = deciding.Longest, len(games); deciding.Stopped { // its time is only a lower bound
		d.Seconds, d.Games = max(deciding.Longest, cost.Seconds), 0
	}
	d.Low, d.High = around(d.Seconds, min(cost.Spread, Fitted.GameSpread))
	return d, verdict{basis: Played, fits: overruns <= allowed, refuted: overruns > allowed, outOfMemory: deciding.OutOfMemory}
}
