package wholegame

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
)

// The survey is held to counts, which repeat exactly. The bounds are wide enough for the
// few games that a busy machine leaves it time for.
func TestASurveyFindsTheCostOfRealGames(t *testing.T) {
	for algo, depth := range map[string]int{"minimax": 5, "alphabeta": 7, "pvs": 8} {
		spec := catalog.Spec{Setup: catalog.Setup{Size: "6"}, Method: catalog.Method{Algo: algo, TableBytes: 1 << 20}}
		subject, start, err := spec.Open()
		assert.NilError(t, err)
		assert.NilError(t, subject.Prepare())
		var largest []float64
		for number := range 40 {
			g, err := Play(t.Context(), subject, Opening(start, 1, number), depth, time.Minute)
			assert.NilError(t, err)
			assert.Assert(t, g.Moves[0].State.Ply() == RandomPlies && !g.Stopped)
			largest = append(largest, float64(slices.MaxFunc(g.Moves, func(a, b Move) int { return cmp.Compare(a.Nodes, b.Nodes) }).Nodes))
		}
		slices.Sort(largest)
		survey, err := OfGames(t.Context(), spec, estimate.Options{Budget: 5 * time.Millisecond, Spend: 500 * time.Millisecond})
		assert.NilError(t, err)
		costs := survey.Costs(time.Hour.Seconds(), survey.Fitted())
		predicted := costs.Depths[depth-1].Nodes
		assert.Assert(t, math.Abs(math.Log(predicted/largest[37])) < 1, "%s: %g nodes were predicted, and 19 games in 20 had %g", algo, predicted, largest[37])
		_, err = start.PlayAll(costs.Hardest[costs.Depths[depth-1].Hardest])
		assert.NilError(t, err)
	}
}

func TestAMovePastTheLimitEndsTheGame(t *testing.T) {
	subject, start, err := catalog.Spec{Method: catalog.Method{Algo: "minimax"}}.Open()
	assert.NilError(t, err)
	g, err := Play(t.Context(), subject, Opening(start, 1, 0), 30, time.Millisecond)
	assert.Assert(t, err == nil && g.Stopped && len(g.Moves) == 1 && !g.Note(30).Kept(1) && !g.Note(30).OutOfMemory)
}

func TestATreeTooLargeEndsTheGameForWantOfMemory(t *testing.T) {
	subject, start, err := catalog.Spec{Method: catalog.Method{Algo: "tree", TreeBytes: 1 << 16}}.Open()
	assert.NilError(t, err)
	g, err := Play(t.Context(), subject, Opening(start, 1, 0), 30, time.Minute)
	assert.NilError(t, err)
	assert.Assert(t, g.Note(30).OutOfMemory && !g.Note(30).Kept(60))
}

func TestALargeTreeIsCollectedBeforeTheNextMove(t *testing.T) {
	subject, start, err := catalog.Spec{Setup: catalog.Setup{Size: "6"}, Method: catalog.Method{Algo: "tree"}}.Open()
	assert.NilError(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g, err := Play(t.Context(), subject, Opening(start, 1, 0), 7, time.Minute)
	assert.NilError(t, err)
	runtime.ReadMemStats(&after)
	large := slices.DeleteFunc(g.Moves, func(m Move) bool { return m.Nodes < largeTree })
	assert.Assert(t, len(large) > 0 && int(after.NumForcedGC-before.NumForcedGC) >= len(large))
}
