package estimate

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// mimic is a built-in search that claims to be a user's program. It counts each node so many times, and says that each took pace.
type mimic struct {
	runner.Runner
	algo  string
	times float64
	// move, if it is set, is played in place of the best.
	move string
}

const pace = 1e-5

func (mimic) Traits() runner.Traits { return runner.Traits{TakesPositions: true} }

func (m mimic) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	subject, err := r.State.Subject(catalog.Method{Algo: m.algo})
	if err != nil {
		return runner.Sample{}, err
	}
	result, err := subject.Search(ctx, r.Depth)
	a := runner.Sample{Move: m.move, OwnTime: true}
	a.Add(1e9*pace*m.times*float64(result.Nodes), bench.UnitTime)
	a.Add(m.times*float64(result.Nodes), bench.UnitNodes)
	if a.Move == "" && len(result.PV) > 0 {
		a.Move = r.State.Moves()[result.PV[0]]
	}
	return a, err
}

func searchOf(t *testing.T, m mimic) proxy {
	t.Helper()
	state, err := catalog.Setup{Game: "konane", Size: "6", Moves: "c4 d4"}.Open()
	assert.NilError(t, err)
	return proxy{series.Of(&programs.Program{Runner: m}, state, catalog.Method{Algo: "theirs"}), Options{Budget: 10 * time.Second, Spend: 300 * time.Millisecond}}
}

func measure(t *testing.T, s proxy, depth int) forecast.Measurement {
	t.Helper()
	a, err := s.Program.Search(t.Context(), s.Request(depth, time.Minute))
	assert.NilError(t, err)
	return forecast.Measurement{Depth: depth, Seconds: []float64{a.Seconds()}, Nodes: a.Nodes()}
}

func TestTwoPliesPastTheDeepestRun(t *testing.T) {
	for name, c := range map[string]struct {
		mimic
		within float64
	}{
		"the very tree of ours": {mimic{algo: "minimax", times: 1}, 1.15},
		"no pruning":            {mimic{algo: "minimax", times: 3}, 1.15},
		"pruning of its own":    {mimic{algo: "alphabeta", times: 3}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := searchOf(t, c.mimic)
			var measured []forecast.Measurement
			for depth := 1; depth <= 5; depth++ {
				measured = append(measured, measure(t, s, depth))
			}
			estimates, err := s.ofPosition(t.Context(), measured)
			assert.NilError(t, err)
			i := slices.IndexFunc(estimates, func(e results.Estimate) bool { return e.Depth == 7 })
			assert.Assert(t, i >= 0, estimates)
			ratio := estimates[i].Nodes / measure(t, s, 7).Nodes
			assert.Assert(t, math.Abs(math.Log(ratio)) < math.Log(c.within), "the estimate is %v of the truth", ratio)
		})
	}
}

func TestAProgramThatPrunesLessFallsFurtherBehind(t *testing.T) {
	var ours, theirs runs
	for depth := 1.0; depth <= 5; depth++ {
		ours, theirs = append(ours, []run{{nodes: math.Pow(4, depth)}}), append(theirs, []run{{seconds: 0.5 + pace*math.Pow(8, depth+3)}})
	}
	law := fit(ours, theirs, func(r run) float64 { return r.seconds }, 0.5)
	assert.Assert(t, math.Abs(law.of(5, math.Pow(4, 5))/theirs[4][0].seconds-1) < 1e-9)
	growth := (law.of(7, math.Pow(4, 7)) - 0.5) / (theirs[4][0].seconds - 0.5)
	assert.Assert(t, growth > 32 && growth <= 64, "ours grows 16 times in two plies, and it grew 64 times: got %v", growth)
}

func TestARealGameEndsOrNamesAnIllegalMove(t *testing.T) {
	s := searchOf(t, mimic{algo: "alphabeta", times: 1})
	g, err := SelfPlay(t.Context(), s.Program, s.Request(2, time.Minute))
	assert.NilError(t, err)
	assert.Assert(t, len(g) > 10 && !g.Stopped() && math.Abs(g.Longest().Seconds()-pace*g.Longest().Nodes()) < 1e-12)

	_, err = SelfPlay(t.Context(), searchOf(t, mimic{algo: "alphabeta", times: 1, move: "a1-f6"}).Program, s.Request(2, time.Minute))
	assert.ErrorContains(t, err, `it played "a1-f6"`)
}
