package forecast

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Game is the game cutoff of one series.
type Game struct {
	// Cutoff is 0 if no depth fits. SafeCutoff is the deepest whose whole 90% interval does.
	Cutoff     int `json:"game_cutoff"`
	SafeCutoff int `json:"game_safe_cutoff"`
	// Confidence is the chance that Cutoff is neither too deep nor too shallow.
	Confidence float64 `json:"game_confidence"`
	// Complete says that no deeper cutoff would do more work on any move.
	Complete bool `json:"game_complete"`
	// LimitedBy is "memory" if the next depth does not fit there, whatever the budget.
	LimitedBy results.Reason `json:"game_limited_by,omitempty"`
	Phases    []Phase        `json:"phases"`
	// Hardest is the moves to the costliest position that was met, at the cutoff.
	Hardest string `json:"hardest_moves"`
	// Depths ends before the first that does not fit in memory.
	Depths []GameDepth `json:"game_depths"`
	// Played holds the real games that tested a cutoff.
	Played []results.PlayedGame `json:"games_played,omitempty"`

	// Costs and Budget are what all this was worked out from.
	Costs  *results.GameCosts `json:"-"`
	Budget float64            `json:"-"`
}

// Phase is the plies from Ply up to the next phase.
type Phase struct {
	Ply int `json:"ply"`
	// Cutoff is the deepest depth that fits 19 positions in 20 there.
	Cutoff int `json:"cutoff"`
	// AtLeast says that no deeper one was looked at.
	AtLeast bool `json:"at_least,omitempty"`
}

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
func (f *Game) At(depth int) (GameDepth, bool) {
	i := slices.IndexFunc(f.Depths, func(d GameDepth) bool { return d.Depth == depth })
	if i < 0 {
		return GameDepth{}, false
	}
	return f.Depths[i], true
}

// OfGames returns nil for a series whose games were not surveyed.
func OfGames(s *results.Series, budget float64) *Game {
	if s.Game == nil || len(s.Game.Depths) == 0 {
		return nil
	}
	f := &Game{Costs: s.Game, Budget: budget, Played: s.Played, Phases: []Phase{}, Depths: []GameDepth{}}
	memory := math.Inf(1)
	if s.Run != nil && s.Run.Settings.Memory > 0 {
		memory = float64(s.Run.Settings.Memory)
	}
	// chances are of fitting, for the cutoff and for the depth after it.
	chances, fits, safe, held := [2]float64{1, 0}, true, true, true
	for _, cost := range s.Game.Depths {
		deciding, games := decidingGame(cost, s.Played)
		d := depthOf(cost, deciding, games)
		spread := math.Max(math.Log(d.High/d.Seconds)/Z90, 0.01)
		roomInMemory := math.Log(memory / (cost.Nodes * s.Game.BytesPerNode))
		if deciding.OutOfMemory { // by how much is not known
			roomInMemory = min(roomInMemory, -spread)
		}
		room := min(math.Log(budget/d.Seconds), roomInMemory)
		chance := distuv.UnitNormal.CDF(room / spread)
		if fits && room < 0 {
			fits, chances[1] = false, chance
			if roomInMemory < 0 {
				f.LimitedBy = results.OutOfMemory
			}
		}
		if held = held && roomInMemory >= 0; held {
			f.Depths = append(f.Depths, d)
		}
		safe = safe && fits && chance >= 0.95
		if fits {
			f.Cutoff, f.Complete, chances[0] = d.Depth, cost.Complete, chance
		}
		if safe {
			f.SafeCutoff = d.Depth
		}
		if (fits || f.Cutoff == 0 && f.Hardest == "") && cost.Hardest >= 0 && cost.Hardest < len(s.Game.Hardest) {
			f.Hardest = human.Printable(s.Game.Hardest[cost.Hardest])
		}
	}
	f.Confidence = max(chances[0]-chances[1], 0)
	f.Phases = phasesOf(s.Game, budget, memory, f.Cutoff)
	return f
}

// enoughGames is the fewest real games that overrule a prediction which they do not refute.
const enoughGames = 20

// decidingGame returns the real game that 19 in 20 at a depth did no worse than, and out of how
// many. That is 0 unless there are enough, or too many of them did worse than predicted.
func decidingGame(cost results.GameCost, played []results.PlayedGame) (deciding results.PlayedGame, of int) {
	longest := func(g results.PlayedGame) float64 {
		switch {
		case g.OutOfMemory:
			return math.Inf(1)
		case g.Stopped: // its time is only a lower bound
			return max(g.Longest, cost.Seconds)
		}
		return g.Longest
	}
	games := slices.DeleteFunc(slices.Clone(played), func(g results.PlayedGame) bool { return g.Depth != cost.Depth })
	slices.SortFunc(games, func(a, b results.PlayedGame) int { return cmp.Compare(longest(a), longest(b)) })
	if n := len(games); n >= enoughGames || n > 1 && longest(games[n-2]) > cost.Seconds {
		return games[min(results.NineteenInTwenty(n), n-1)-1], n
	}
	return results.PlayedGame{}, 0
}

// depthOf goes by the deciding one of some real games, if there are any.
func depthOf(cost results.GameCost, deciding results.PlayedGame, games int) GameDepth {
	d, spread := GameDepth{Depth: cost.Depth, Seconds: cost.Seconds}, cost.Spread
	switch {
	case deciding.Stopped:
		d.Seconds = max(deciding.Longest, cost.Seconds)
	case games > 0:
		d.Seconds, d.Games, spread = deciding.Longest, games, min(spread, SpreadOfGames(games))
	}
	d.Low, d.High = d.Seconds*math.Exp(-Z90*spread), d.Seconds*math.Exp(Z90*spread)
	return d
}

// phasesOf joins the stretches of a game that have the same cutoff. None is shallower than
// the game's, since what fits all the moves of 19 games in 20 fits 19 moves in 20.
func phasesOf(costs *results.GameCosts, budget, memory float64, least int) []Phase {
	phases := []Phase{}
	for i, ply := range costs.Plies {
		phase := Phase{Ply: ply, AtLeast: true}
		for _, cost := range costs.Depths {
			if i >= len(cost.ByStretch) || cost.ByStretch[i] > budget || cost.ByStretch[i]/cost.Seconds*cost.Nodes*costs.BytesPerNode > memory {
				phase.AtLeast = false
				break
			}
			phase.Cutoff = cost.Depth
		}
		phase.Cutoff = max(phase.Cutoff, least)
		if last := len(phases) - 1; last < 0 || phases[last].Cutoff != phase.Cutoff {
			phases = append(phases, phase)
		}
	}
	return phases
}
