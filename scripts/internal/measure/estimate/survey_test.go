package estimate

import (
	"context"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/samber/lo"
	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// steady is a search that takes just so long for each node, on a clock that moves only as it searches.
type steady struct {
	runner.Runner
	aNode time.Duration
	// startUp makes it a user's program, whose times have that in them.
	startUp time.Duration
	now     time.Time
}

func (s *steady) Traits() runner.Traits {
	traits := s.Runner.Traits()
	traits.FromCatalog = s.startUp == 0
	return traits
}

func (s *steady) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	limit := r.Limit
	r.Limit, r.Repeat = 0, 0
	sample, err := s.Runner.Search(ctx, r)
	took := s.startUp + time.Duration(sample.Nodes())*s.aNode
	sample.Metrics[0], s.now = bench.Metric{Value: float64(took), Unit: bench.UnitTime}, s.now.Add(took)
	sample.HoldTo(limit)
	return sample, err
}

// ticking also moves with each reading, or else our own quick games would seem to take no time.
func (s *steady) ticking() time.Time {
	s.now = s.now.Add(time.Millisecond)
	return s.now
}

func TestASurveyGivesTheTimeThatRealGamesKeepWithin(t *testing.T) {
	for _, c := range []struct {
		algo    string
		depth   int
		startUp time.Duration
	}{{"minimax", 5, 0}, {"alphabeta", 8, 0}, {"pvs", 9, 0}, {"alphabeta", 7, 2 * time.Millisecond}} {
		entry := entryOf(t, "6", catalog.Method{Algo: c.algo, TableBytes: 1 << 16})
		search := &steady{Runner: entry.Program.Runner, aNode: 2 * time.Microsecond, startUp: c.startUp}
		entry.Program = &programs.Program{Runner: search, Spec: entry.Program.Spec}
		longest := lo.Times(40, func(number int) float64 {
			g, err := SelfPlay(t.Context(), entry.Program, entry.Request(c.depth, time.Hour), 1, number)
			assert.NilError(t, err)
			assert.Assert(t, g[0].From.Ply() == 0 && !g.Stopped(), "the opening is timed too")
			return g.Longest().Seconds()
		})
		slices.Sort(longest)
		actual := longest[results.NineteenInTwenty(len(longest))-1]

		costs, err := OfGames(t.Context(), entry, Options{Budget: time.Second, Spend: 2 * time.Second, Clock: search.ticking})
		assert.NilError(t, err)
		cost := costs.Depths[c.depth-1]
		assert.Check(t, math.Abs(math.Log(cost.Seconds/actual)) < 0.4, "%+v: %+v, and 19 games in 20 kept within %g s", c, cost, actual)
		atPace := c.startUp.Seconds() + cost.Nodes*search.aNode.Seconds()
		assert.Check(t, cost.Seconds > 0.97*atPace && cost.Seconds < 1.25*atPace, "%+v: %+v", c, cost)
		_, err = entry.State.PlayAll(costs.Hardest[cost.Hardest])
		assert.NilError(t, err)
	}
}

func TestAMovePastTheLimitEndsTheGame(t *testing.T) {
	entry := entryOf(t, "8", catalog.Method{Algo: "minimax"})
	g, err := SelfPlay(t.Context(), entry.Program, entry.Request(30, time.Millisecond), 1, 0)
	assert.Assert(t, err == nil && g.Stopped() && len(g) == 1 && !g.Note(30).Kept(1) && !g.Note(30).OutOfMemory)
}

func TestATreeTooLargeEndsTheGameForWantOfMemory(t *testing.T) {
	entry := entryOf(t, "8", catalog.Method{Algo: "tree", TreeBytes: 1 << 16})
	g, err := SelfPlay(t.Context(), entry.Program, entry.Request(30, time.Minute), 1, 0)
	assert.NilError(t, err)
	assert.Assert(t, g.Note(30).OutOfMemory && !g.Note(30).Kept(60))
}

func TestALargeTreeIsCollectedBeforeTheNextMove(t *testing.T) {
	entry := entryOf(t, "6", catalog.Method{Algo: "tree"})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g, err := SelfPlay(t.Context(), entry.Program, entry.Request(7, time.Minute), 1, 0)
	assert.NilError(t, err)
	runtime.ReadMemStats(&after)
	large := slices.DeleteFunc(g, func(m referee.Move) bool { return m.Nodes() < 100_000 })
	assert.Assert(t, len(large) > 0 && int(after.NumForcedGC-before.NumForcedGC) >= len(large))
}
