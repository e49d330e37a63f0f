package estimate

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
)

// The survey is held to counts, which repeat exactly. The bounds are wide enough for the
// few games that a busy machine leaves it time for.
func TestASurveyFindsTheCostOfRealGames(t *testing.T) {
	for algo, depth := range map[string]int{"minimax": 5, "alphabeta": 7, "pvs": 8} {
		entry := entryOf(t, "6", catalog.Method{Algo: algo, TableBytes: 1 << 20})
		var largest []float64
		for number := range 40 {
			g, err := SelfPlay(t.Context(), entry.Program, entry.From(Opening(entry.State, 1, number)).Request(depth, time.Minute))
			assert.NilError(t, err)
			assert.Assert(t, g[0].From.Ply() == RandomPlies && !g.Stopped())
			largest = append(largest, slices.MaxFunc(g, func(a, b referee.Move) int { return cmp.Compare(a.Nodes(), b.Nodes()) }).Nodes())
		}
		slices.Sort(largest)
		survey, err := SurveyGames(t.Context(), entry, Options{Budget: 5 * time.Millisecond, Spend: 500 * time.Millisecond})
		assert.NilError(t, err)
		costs := survey.Costs(time.Hour.Seconds(), survey.Fitted())
		predicted := costs.Depths[depth-1].Nodes
		assert.Assert(t, math.Abs(math.Log(predicted/largest[37])) < 1, "%s: %g nodes were predicted, and 19 games in 20 had %g", algo, predicted, largest[37])
		_, err = entry.State.PlayAll(costs.Hardest[costs.Depths[depth-1].Hardest])
		assert.NilError(t, err)
	}
}

func TestAMovePastTheLimitEndsTheGame(t *testing.T) {
	entry := entryOf(t, "8", catalog.Method{Algo: "minimax"})
	g, err := SelfPlay(t.Context(), entry.Program, entry.From(Opening(entry.State, 1, 0)).Request(30, time.Millisecond))
	assert.Assert(t, err == nil && g.Stopped() && len(g) == 1 && !g.Note(30).Kept(1) && !g.Note(30).OutOfMemory)
}

func TestATreeTooLargeEndsTheGameForWantOfMemory(t *testing.T) {
	entry := entryOf(t, "8", catalog.Method{Algo: "tree", TreeBytes: 1 << 16})
	g, err := SelfPlay(t.Context(), entry.Program, entry.From(Opening(entry.State, 1, 0)).Request(30, time.Minute))
	assert.NilError(t, err)
	assert.Assert(t, g.Note(30).OutOfMemory && !g.Note(30).Kept(60))
}

func TestALargeTreeIsCollectedBeforeTheNextMove(t *testing.T) {
	entry := entryOf(t, "6", catalog.Method{Algo: "tree"})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g, err := SelfPlay(t.Context(), entry.Program, entry.From(Opening(entry.State, 1, 0)).Request(7, time.Minute))
	assert.NilError(t, err)
	runtime.ReadMemStats(&after)
	large := slices.DeleteFunc(g, func(m referee.Move) bool { return m.Nodes() < 100_000 })
	assert.Assert(t, len(large) > 0 && int(after.NumForcedGC-before.NumForcedGC) >= len(large))
}
