package main

import (
	"math"
	"strings"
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

// tenfold is a series that has 10^depth nodes, and takes ten seconds at depth 6.
func tenfold(deepest int) *truth {
	timing := bench.Sample{Result: search.Result{Counts: search.Counts{Nodes: 1e5}}, Runs: 1, Elapsed: time.Second}
	t := &truth{timings: [2]bench.Sample{timing, timing}}
	for depth := 1; depth <= deepest; depth++ {
		t.Counts = append(t.Counts, count{Nodes: math.Pow10(depth)})
	}
	return t
}

func TestForecastsAreJudgedAtTheTrueCutoff(t *testing.T) {
	open, complete := tenfold(7), tenfold(6)
	complete.Counts[5].Complete = true
	says := func(cutoff, safe int, nodes, low, high float64) forecast.Forecast {
		return forecast.Forecast{Cutoff: cutoff, SafeCutoff: safe, Depths: []forecast.Depth{{Depth: 6, Nodes: nodes, Seconds: 10, Low: low, High: high}}}
	}
	var all []outcome
	for _, c := range []struct {
		truth    *truth
		forecast forecast.Forecast
		want     outcome
	}{
		{open, says(6, 5, 1.25e6, 5, 20), outcome{nodes: 1.25, width: 2, held: true}},
		{open, says(7, 7, 0.5e6, 2, 9), outcome{nodes: 0.5, width: 0.9, pliesOff: 1, overran: true}},
		{open, says(4, 4, 2e6, 11, 40), outcome{nodes: 2, width: 4, pliesOff: 2}},
		{complete, says(9, 9, 1e6, 5, 20), outcome{nodes: 1, width: 2, held: true}},
		{open, forecast.Forecast{Problem: "too few depths"}, outcome{nodes: math.Inf(1), width: math.Inf(1), pliesOff: math.Inf(1)}},
	} {
		c.want.game, c.want.algo, c.want.spent = "konane", "pvs", time.Second
		got := judge(catalog.Spec{Setup: catalog.Setup{Game: "konane"}, Method: catalog.Method{Algo: "pvs"}}, c.truth, c.forecast, time.Second)
		assert.Equal(t, got, c.want)
		all = append(all, got)
	}
	all = append(all, outcome{game: "connect4", algo: "minimax", nodes: 1, width: 1.2, held: true, spent: time.Second})
	golden.Assert(t, scores(all).String(), "scores.golden")
}

func TestPositionsAreSeededAndStillInPlay(t *testing.T) {
	var text string
	for _, g := range grounds {
		setups, err := g.positions(t.Context(), 6, 1, true)
		assert.NilError(t, err)
		assert.Assert(t, len(setups) == 6 && setups[0].Moves == "")
		for _, setup := range setups {
			state, err := setup.Open()
			assert.NilError(t, err)
			assert.Assert(t, state.Outcome() == game.Ongoing && !state.InMidTurn(), setup)
			text += setup.KeyPath() + "\n  " + state.Position() + "\n"
		}
	}
	golden.Assert(t, text, "positions.golden")
}

func TestTheTruthIsStoredAndCountedAgainOnlyIfStale(t *testing.T) {
	*storeFolder = t.TempDir()
	spec := catalog.Spec{Setup: catalog.Setup{Size: "4"}, Method: catalog.Method{Algo: "minimax"}}
	got, err := truthOf(t.Context(), spec, time.Hour)
	assert.NilError(t, err)
	assert.Assert(t, got.complete() && got.cutoff(time.Hour) == 15 && got.Counts[7].Nodes == 4361)

	subject, state, err := spec.Open()
	assert.NilError(t, err)
	for depth, want := range map[int]float64{8: 1, 15: got.Counts[14].Nodes} { // only the last quick depth is searched again
		var stored truth
		assert.NilError(t, recordOfSeries(subject, state).load(&stored))
		stored.Counts[depth-1].Nodes = 1
		assert.NilError(t, recordOfSeries(subject, state).save(stored))
		again, err := truthOf(t.Context(), spec, time.Hour)
		assert.NilError(t, err)
		assert.Equal(t, again.Counts[depth-1].Nodes, want)
	}
}

func TestAFitFindsTheShareThatMadeItsSizes(t *testing.T) {
	h := history{forecast.Past{Sizes: forecast.Sizes{}}, forecast.Shape{Whole: forecast.Sizes{}}}
	for depth := range 12 {
		h.Whole[depth] = float64(depth*(depth+9)) / 10
		h.Sizes[depth] = 0.6 * h.Whole[depth]
	}
	miss, _ := h.questions(forecast.GrowthWeights{Usual: 0.6}, 2.5)[0].miss(forecast.GrowthWeights{Usual: 0.5})
	assert.Assert(t, miss > 0.2)
	text, err := sharesFit{name: "X", gap: 2.5}.on([]history{h})
	assert.NilError(t, err)
	assert.Assert(t, strings.Contains(text, "Spread: 0.00"), text)
}
