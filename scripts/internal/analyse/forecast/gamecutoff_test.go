package forecast

import (
	"math"
	"slices"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
)

// tenfold costs a millisecond at depth 1, and ten times more for each ply.
func tenfold() *results.Series {
	costs := &results.GameCosts{Hardest: []string{"shallow", "deep"}}
	for depth := 1; depth <= 6; depth++ {
		seconds := math.Pow(10, float64(depth-4))
		costs.Depths = append(costs.Depths, results.GameCost{
			Depth: depth, Seconds: seconds, Nodes: 1e6 * seconds, Spread: 0.3, Hardest: depth / 4,
		})
	}
	return &results.Series{Notes: results.Notes{Game: costs}}
}

// easyStart is the forecast of a first move that fits at any depth.
var easyStart = Forecast{Cutoff: 99}

func TestTheGameCutoffIsTheDeepestThatIs95PercentSure(t *testing.T) {
	// Depth 4 takes a second. It is 94.5% sure to keep within 1.6 standard errors of that, and 95.5% within 1.7.
	for budget, want := range map[float64]int{1e-4: 0, 1.01: 3, math.Exp(1.6 * 0.3): 3, math.Exp(1.7 * 0.3): 4, 10: 4} {
		g := OfGames(tenfold(), easyStart, budget)
		assert.Check(t, g.Cutoff == want && g.Basis == Predicted, "in %g s: %+v", budget, g)
	}
	assert.Equal(t, OfGames(tenfold(), easyStart, 3).Hardest, "deep")
	assert.Equal(t, OfGames(tenfold(), easyStart, 1).Hardest, "shallow")
}

func TestTheGameCutoffIsNeverDeeperThanThatOfTheStart(t *testing.T) {
	s := tenfold()
	assert.Equal(t, OfGames(s, Forecast{Cutoff: 2}, 3).Cutoff, 2)
	assert.Equal(t, OfGames(s, Forecast{Cutoff: 2, Complete: true}, 3).Cutoff, 4, "a start that is complete fits at any depth")
	s.Played = slices.Repeat([]results.PlayedGame{{Depth: 4, Longest: 0.5}}, EnoughGames)
	assert.Equal(t, OfGames(s, Forecast{Cutoff: 2}, 3).Cutoff, 2)
}

func TestASearchOfTheHardestPositionVerifiesOrRefutes(t *testing.T) {
	for _, c := range []struct {
		searched results.PlayedGame
		cutoff   int
		basis    Basis
	}{
		{results.PlayedGame{Depth: 4, Longest: 2.9}, 4, Verified},
		{results.PlayedGame{Depth: 4, Longest: 3.1}, 3, Predicted},
		{results.PlayedGame{Depth: 4, Longest: 3.1, Stopped: true}, 3, Predicted},
		{results.PlayedGame{Depth: 4, Longest: 1, Stopped: true}, 4, Predicted}, // under a smaller budget
		{results.PlayedGame{Depth: 5, Longest: 2}, 4, Predicted},                // one position is too few to go deeper on
	} {
		s := tenfold()
		s.Verified = []results.PlayedGame{c.searched}
		g := OfGames(s, easyStart, 3)
		assert.Check(t, g.Cutoff == c.cutoff && g.Basis == c.basis, "after %+v: %d, %s", c.searched, g.Cutoff, g.Basis)
	}
}

func TestMemoryBoundsASearchThatHoldsItsTree(t *testing.T) {
	s := tenfold()
	s.Game.BytesPerNode, s.Run = 50, &results.Run{Settings: results.Settings{Memory: 10e6}}
	f := OfGames(s, easyStart, 3)
	assert.Assert(t, f.Cutoff == 3 && f.LimitedBy == results.OutOfMemory, "%+v", f)
	for _, budget := range []float64{3, 0.5, 0.05} {
		depths := OfGames(s, easyStart, budget).Depths
		assert.Equal(t, depths[len(depths)-1].Depth, 3, "a depth that does not fit in memory is given a time")
	}
}

func TestRealGamesOverruleTheForecastBothWays(t *testing.T) {
	for _, c := range []struct {
		depth, kept, overran, cutoff int
		basis                        Basis
	}{
		{4, 19, 1, 4, Played}, {4, 18, 2, 3, Predicted}, {4, 0, 2, 3, Predicted},
		{5, 19, 1, 5, Played}, {5, 18, 2, 4, Predicted}, {5, 19, 0, 4, Predicted},
	} {
		s := tenfold()
		s.Played = slices.Concat(
			slices.Repeat([]results.PlayedGame{{Depth: c.depth, Longest: 2.9}}, c.kept),
			slices.Repeat([]results.PlayedGame{{Depth: c.depth, Longest: 3.1}}, c.overran))
		g := OfGames(s, easyStart, 3)
		assert.Check(t, g.Cutoff == c.cutoff && g.Basis == c.basis, "%+v: %d, %s", c, g.Cutoff, g.Basis)
	}
}

func TestTwoGamesOutOfMemoryHoldTheCutoffBack(t *testing.T) {
	s := tenfold()
	full := results.PlayedGame{Depth: 4, Stopped: true, OutOfMemory: true}
	s.Played = []results.PlayedGame{full, {Depth: 4, Longest: 0.5}}
	assert.Equal(t, OfGames(s, easyStart, 3).Cutoff, 4)
	s.Played = append(s.Played, full)
	f := OfGames(s, easyStart, 3)
	assert.Assert(t, f.Cutoff == 3 && f.LimitedBy == results.OutOfMemory, "%+v", f)
}

func TestGamesThatWereStoppedDoNotFitALargerBudget(t *testing.T) {
	s := tenfold()
	for range 20 {
		s.Played = append(s.Played, results.PlayedGame{Depth: 5, Longest: 2, Stopped: true})
	}
	assert.Equal(t, OfGames(s, easyStart, 3).Cutoff, 4)
}
