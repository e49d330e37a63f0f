package main

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
)

func TestAFitFindsTheLogOdds(t *testing.T) {
	// The first term wins three games in four, the second loses four in five, and the third is never seen.
	first, second := []float64{1, 0, 0}, []float64{0, 1, 0}
	weights, err := fit(slices.Repeat([]example{
		{first, 1}, {first, 1}, {first, 0.5}, {first, 0.5},
		{second, 1}, {second, 0}, {second, 0}, {second, 0}, {second, 0},
	}, 2000))
	assert.NilError(t, err)
	for i, want := range []float64{math.Log(3), -math.Log(4), 0} {
		assert.Check(t, math.Abs(weights[i]-want) < 0.02, "weight %d is %g, want %g", i, weights[i], want)
	}
	_, err = fit(nil)
	assert.ErrorContains(t, err, "play more")
}

func smallPlay(t *testing.T) selfPlay[konane.SmallPosition] {
	t.Helper()
	board, err := konane.Initial(6, 6)
	assert.NilError(t, err)
	rules, start, err := konane.NewSmall(board, konane.Rules{})
	assert.NilError(t, err)
	return selfPlay[konane.SmallPosition]{rules: rules, start: start, depth: 2, opening: 3}
}

func TestAnExampleHasTheScoreOfItsMover(t *testing.T) {
	play := smallPlay(t)
	tuned := tunedOf(konane.Small(), play.rules)
	examples, err := play.examples(tuned, tuned.(tunable[konane.SmallPosition]), 1, 1)
	assert.NilError(t, err)
	assert.Assert(t, len(examples) > 2)
	for i, e := range examples { // the sides alternate, and the last to move wins
		assert.Equal(t, e.score, float64((len(examples)-i)%2))
	}
}

func setFlag[T any](t *testing.T, flag *T, value T) {
	usual := *flag
	t.Cleanup(func() { *flag = usual })
	*flag = value
}

func TestTheSameSeedWritesTheSameWeightsOnAnyNumberOfCores(t *testing.T) {
	want, err := filepath.Abs(golden.Path("weights.golden"))
	assert.NilError(t, err)
	t.Chdir(t.TempDir())
	setFlag(t, games, 40)
	setFlag(t, rounds, 2)
	small := konane.Small()
	small.Size = game.Size{Width: 6, Height: 6}
	assert.ErrorContains(t, tune(small, 2, 3), "run this from the root")

	assert.NilError(t, os.MkdirAll(filepath.Join("core", "konane"), 0o777))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		assert.NilError(t, tune(small, 2, 3))
		source, err := os.ReadFile(filepath.Join("core", "konane", "tuned_weights.go"))
		assert.NilError(t, err)
		golden.Assert(t, string(source), want)
	}
}
