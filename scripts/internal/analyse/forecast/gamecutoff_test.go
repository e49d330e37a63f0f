package forecast

import (
	"math"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
)

// tenfold costs a millisecond at depth 1, and ten times more for each ply. Its ending is a hundred times cheaper.
func tenfold() *results.Series {
	costs := &results.GameCosts{Plies: []int{4, 10, 20}, Hardest: []string{"shallow", "deep"}}
	for depth := 1; depth <= 6; depth++ {
		seconds := math.Pow(10, float64(depth-4))
		costs.Depths = append(costs.Depths, results.GameCost{
			Depth: depth, Seconds: seconds, Nodes: 1e6 * seconds, Spread: 0.3, ByStretch: []float64{seconds / 2, seconds / 2, seconds / 100}, Hardest: depth / 4,
		})
	}
	return &results.Series{Notes: results.Notes{Game: costs}}
}

func TestTheCutoffItsPhasesAndHowSureItIs(t *testing.T) {
	f := OfGames(tenfold(), 3)
	assert.Assert(t, f.Cutoff == 4 && f.SafeCutoff == 4 && f.Confidence > 0.99 && f.Hardest == "deep", "%+v", f)
	assert.DeepEqual(t, f.Phases, []Phase{{Ply: 4, Cutoff: 4}, {Ply: 20, Cutoff: 6, AtLeast: true}})
	f = OfGames(tenfold(), 1.01)
	assert.Assert(t, f.Cutoff == 4 && f.SafeCutoff == 3 && math.Abs(f.Confidence-0.51) < 0.01, "%+v", f)
	assert.Equal(t, OfGames(tenfold(), 1e-4).Cutoff, 0)
}

func TestMemoryBoundsASearchThatHoldsItsTree(t *testing.T) {
	s := tenfold()
	s.Game.BytesPerNode, s.Run = 50, &results.Run{Settings: results.Settings{Memory: 10e6}}
	f := OfGames(s, 3)
	assert.Assert(t, f.Cutoff == 3 && f.LimitedBy == results.OutOfMemory, "%+v", f)
	for _, budget := range []float64{3, 0.5, 0.05} {
		depths := OfGames(s, budget).Depths
		assert.Equal(t, depths[len(depths)-1].Depth, 3, "a depth that does not fit in memory is given a time")
	}
}

func TestRealGamesOverruleThePrediction(t *testing.T) {
	for overruns, cutoff := range map[int]int{1: 4, 2: 3} {
		s := tenfold()
		for n := range 20 {
			s.Played = append(s.Played, results.PlayedGame{Depth: 4, Longest: 0.5 + 5*float64(min(overruns/(n+1), 1))})
		}
		assert.Equal(t, OfGames(s, 3).Cutoff, cutoff)
	}
}

func TestTwoGamesOutOfMemoryHoldTheCutoffBack(t *testing.T) {
	s := tenfold()
	full := results.PlayedGame{Depth: 4, Stopped: true, OutOfMemory: true}
	s.Played = []results.PlayedGame{full, {Depth: 4, Longest: 0.5}}
	assert.Equal(t, OfGames(s, 3).Cutoff, 4)
	s.Played = append(s.Played, full)
	f := OfGames(s, 3)
	assert.Assert(t, f.Cutoff == 3 && f.LimitedBy == results.OutOfMemory, "%+v", f)
}

func TestGamesThatWereStoppedDoNotFitALargerBudget(t *testing.T) {
	s := tenfold()
	for range 20 {
		s.Played = append(s.Played, results.PlayedGame{Depth: 5, Longest: 2, Stopped: true})
	}
	assert.Equal(t, OfGames(s, 3).Cutoff, 4)
}
