package main

import (
	"math"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
)

// tenfold is a series that has 10^depth nodes of a microsecond each, and so takes a second at depth 6.
func tenfold(deepest int) truth {
	t := truth{Series: catalog.Spec{Setup: catalog.Setup{Game: "konane"}, Method: catalog.Method{Algo: "pvs"}}}
	for depth := 1; depth <= deepest; depth++ {
		nodes := uint64(math.Pow10(depth))
		t.Samples = append(t.Samples, bench.Sample{Result: search.Result{Depth: depth, Counts: search.Counts{Nodes: nodes}}, Runs: 1, Elapsed: time.Duration(nodes) * time.Microsecond})
	}
	return t
}

func TestForecastsAreJudgedAtTheTrueCutoff(t *testing.T) {
	open, complete := tenfold(6), tenfold(6)
	complete.Samples[5].Complete = true
	says := func(cutoff, safe int, nodes, low, high float64) forecast.Forecast {
		return forecast.Forecast{Cutoff: cutoff, SafeCutoff: safe, Depths: []forecast.Depth{{Depth: 6, Nodes: nodes, Low: low, High: high}}}
	}
	var all []outcome
	for _, c := range []struct {
		truth    truth
		forecast forecast.Forecast
		want     outcome
	}{
		{open, says(6, 5, 1.25e6, 0.5, 2), outcome{nodeError: 0.25, held: true}},
		{open, says(7, 7, 0.5e6, 0.2, 0.9), outcome{nodeError: 0.5, pliesOff: 1, overran: true}},
		{open, says(4, 4, 2e6, 1.1, 4), outcome{nodeError: 1, pliesOff: 2}},
		{complete, says(9, 9, 1e6, 0.5, 2), outcome{held: true}},
		{open, forecast.Forecast{Problem: "too few depths"}, outcome{nodeError: math.Inf(1), pliesOff: math.Inf(1)}},
	} {
		c.want.game, c.want.algo, c.want.spent = "konane", "pvs", time.Second
		got := judge(c.truth, c.forecast, time.Second)
		assert.Equal(t, got, c.want)
		all = append(all, got)
	}
	all = append(all, outcome{game: "fanorona", algo: "minimax", held: true, spent: time.Second})
	assert.DeepEqual(t, scores(all).Rows[1], []string{"pvs", "konane", "5", "50.0%", "40.0%", "60.0%", "40.0%", "20.0%", "1 s"})
	golden.Assert(t, scores(all).String(), "scores.golden")
}

func TestACurveSeesOnlyTheShallowDepths(t *testing.T) {
	for evenOnly, want := range map[bool][]int{false: {1, 2, 3, 4}, true: {2, 4}} {
		findings := shallowDepths(tenfold(6), evenOnly)
		var depths []int
		for _, s := range findings.Samples {
			depths = append(depths, s.Depth)
		}
		assert.DeepEqual(t, depths, want)
		assert.Equal(t, forecastFrom(findings).Cutoff, 6)
	}
	assert.Assert(t, forecastFrom(shallowDepths(truth{}, false)).Problem != "")
}

func TestPositionsAreSeededAndStillInPlay(t *testing.T) {
	setups, err := positions(5, 1)
	assert.NilError(t, err)
	var text string
	for _, setup := range setups {
		state, err := setup.Open()
		assert.NilError(t, err)
		assert.Assert(t, state.Outcome() == game.Ongoing && !state.InMidTurn(), setup)
		text += setup.KeyPath() + "\n  " + state.Position() + "\n"
	}
	golden.Assert(t, text, "positions.golden")
}

func TestTheTruthEndsWhereTheSearchIsComplete(t *testing.T) {
	got, err := runForReal(t.Context(), catalog.Spec{Setup: catalog.Setup{Size: "4"}, Method: catalog.Method{Algo: "minimax"}}, time.Hour)
	assert.NilError(t, err)
	assert.Assert(t, got.cutoff().Complete && got.cutoff().Depth == 15 && got.Samples[7].Nodes == 4361)
}
