package main

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

func on4x4(t *testing.T, algo string) series.Entry {
	t.Helper()
	start, err := catalog.Setup{Size: "4"}.Open()
	assert.NilError(t, err)
	return series.Of(ours, start, catalog.Method{Algo: algo})
}

func TestForecastsAreJudgedAtTheTrueCutoff(t *testing.T) {
	open := truth{{Nodes: 1e5, Seconds: 1}, {Nodes: 1e6, Seconds: 10}, {Nodes: 1e7, Seconds: 100}}
	complete := truth{open[0], {Nodes: 1e6, Seconds: 10, Complete: true}}
	says := func(cutoff int, nodes, low, high float64) forecast.Forecast {
		return forecast.Forecast{Cutoff: cutoff, Depths: []forecast.Depth{{Depth: 2, Nodes: nodes, Low: low, High: high}}}
	}
	entry := on4x4(t, "pvs")
	golden.Assert(t, scores([]outcome{
		judge(entry, open, says(2, 1.25e6, 5, 20)),
		judge(entry, open, says(3, 0.5e6, 2, 9)),
		judge(entry, open, says(4, 2e6, 11, 40)),
		judge(entry, complete, says(9, 1e6, 5, 20)),
		judge(on4x4(t, "minimax"), open, says(2, 1e6, 5, 20)),
	}, "interval holds").String(), "scores.golden")
}

func TestACutoffIsTrueIn38GamesOf40AndHoldsIn36(t *testing.T) {
	var played gamesByDepth
	for _, overruns := range []int{0, 2, 4, 5} {
		played = append(played, slices.Concat(slices.Repeat([]realGame{{Seconds: 1}}, 40-overruns), slices.Repeat([]realGame{{Seconds: 3}}, overruns)))
	}
	assert.Equal(t, played.cutoff(2), 2)
	assert.Assert(t, played.keep(3, 2, holdingShare) && !played.keep(4, 2, holdingShare) && !played.keep(9, 2, holdingShare))
}

func TestPositionsAreSeededAndStillInPlay(t *testing.T) {
	var text string
	for _, g := range grounds {
		states, err := g.positions(t.Context(), 6, 1)
		assert.NilError(t, err)
		assert.Assert(t, len(states) == 6 && states[0].Ply() == 0)
		for _, state := range states {
			assert.Assert(t, state.Outcome() == game.Ongoing && !state.InMidTurn(), state.Position())
			text += state.Setup().Game + " " + state.Position() + "\n"
		}
	}
	golden.Assert(t, text, "positions.golden")
}

func TestTheTruthIsStoredAndNotSearchedAgain(t *testing.T) {
	*storeFolder = t.TempDir()
	entry := on4x4(t, "minimax")
	got, err := truthOf(t.Context(), entry, time.Hour)
	assert.NilError(t, err)
	assert.Assert(t, got.cutoff(time.Hour) == 15 && got[14].Complete && got[7].Nodes == 4361)

	got[7].Nodes = 1
	assert.NilError(t, recordOf("%s within %v", entry.Label(), time.Hour).save(got))
	again, err := truthOf(t.Context(), entry, time.Hour)
	assert.Assert(t, err == nil && again[7].Nodes == 1)
}

func TestAFitFindsTheWeightsThatMadeItsMisses(t *testing.T) {
	text, err := likeliest(func(w *forecast.Weights) []*float64 { return []*float64{&w.Own, &w.Spread} }, func(w forecast.Weights) []miss {
		return []miss{{0.37 + 0.25 - w.Own, w.Spread}, {0.37 - 0.25 - w.Own, w.Spread}}
	})
	assert.NilError(t, err)
	assert.Assert(t, strings.Contains(text, " Own:0.37 ") && strings.Contains(text, " Spread:0.25 "), text)
	assert.Assert(t, math.Abs(luckOf(slices.Repeat([]float64{5}, 40))) < 1e-6 && luckOf([]float64{1, 2, 4, 8}) > 0.1)
}
