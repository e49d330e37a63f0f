package bench_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
)

// A reset of the tally takes far more time and memory than its search does.
const (
	searchTime, resetTime   = time.Millisecond, time.Hour
	searchBytes, resetBytes = 1 << 16, 1 << 22
)

// tally is a searcher that counts its searches since it was last reset.
type tally struct {
	searches, resets, warm int
	kept                   []byte
	wait                   func(time.Duration)
}

func (s *tally) Search(ctx context.Context, _ []board, depth int) (search.Result, error) {
	s.wait(searchTime)
	s.searches, s.warm, s.kept = s.searches+1, s.warm+1, make([]byte, searchBytes)
	return search.Result{Depth: depth, Counts: search.Counts{Nodes: 30, Expanded: 20, PeakNodes: 10}}, ctx.Err()
}

func (s *tally) benchCase() *bench.Case[board] {
	return &bench.Case[board]{
		Algo: "tally", Searcher: s,
		Reset: func() {
			s.wait(resetTime)
			s.resets, s.warm, s.kept = s.resets+1, 0, make([]byte, resetBytes)
		},
		Metrics: func(last search.Result) []bench.Metric {
			return []bench.Metric{{Value: float64(100*last.Depth + s.warm), Unit: "own/op"}}
		},
	}
}

// The tests of Measure run on synctest's clock, which moves only by what is slept.
func TestMeasureLeavesOutTheReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &tally{wait: time.Sleep}
		sample, err := s.benchCase().Measure(t.Context(), 3, 5*resetTime)
		assert.NilError(t, err)
		assert.Assert(t, sample.Runs > 1 && sample.Runs < 10, "%d runs", sample.Runs)
		assert.Equal(t, sample.Elapsed, time.Duration(sample.Runs)*searchTime)
		assert.Equal(t, s.resets, s.searches)
		assert.Assert(t, sample.Bytes >= searchBytes && sample.Bytes < 2*searchBytes, "%d bytes", sample.Bytes)
		assert.DeepEqual(t, sample.Metrics(), []bench.Metric{
			{1e6, "ns/op"}, {30, "nodes/op"}, {20, "expanded/op"}, {10, "peak-nodes"}, {0, "root-value"}, {301, "own/op"},
			{float64(sample.Bytes), "B/op"}, {float64(sample.Allocs), "allocs/op"},
		})
	})
}

func TestMeasureRepeatsAShortSearchAndStopsACancelledOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := bench.Case[board]{Searcher: &tally{wait: time.Sleep}}
		sample, err := c.Measure(t.Context(), 3, 50*searchTime)
		assert.NilError(t, err)
		assert.Assert(t, sample.Runs >= 50 && sample.Runs < 100, "%d runs", sample.Runs)
		assert.Assert(t, sample.Elapsed == time.Duration(sample.Runs)*searchTime && sample.Custom == nil)

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		sample, err = c.Measure(ctx, 3, 50*searchTime)
		assert.Assert(t, errors.Is(err, context.Canceled) && sample.Runs == 1 && sample.Nodes == 30)
	})
}

// runUnderGoTest returns what "go test -bench" would report for five searches of c.
func runUnderGoTest(t *testing.T, c *bench.Case[board]) testing.BenchmarkResult {
	t.Helper()
	benchtime := flag.Lookup("test.benchtime").Value
	usual := benchtime.String()
	assert.NilError(t, benchtime.Set("5x"))
	defer func() { assert.NilError(t, benchtime.Set(usual)) }()
	return testing.Benchmark(func(b *testing.B) { c.RunAt(b, 3) })
}

// Package testing stops its clock and its count of allocations together, so the bytes stand for both.
func TestRunLeavesOutTheReset(t *testing.T) {
	s := &tally{wait: func(time.Duration) {}}
	r := runUnderGoTest(t, s.benchCase())
	assert.Assert(t, r.N == 5 && s.searches == 5 && s.resets == 5, "%d runs, %d searches, %d resets", r.N, s.searches, s.resets)
	assert.Assert(t, r.AllocedBytesPerOp() >= searchBytes && r.AllocedBytesPerOp() < 2*searchBytes, "%d bytes", r.AllocedBytesPerOp())
	assert.DeepEqual(t, r.Extra, map[string]float64{"nodes/op": 30, "expanded/op": 20, "peak-nodes": 10, "root-value": 0, "own/op": 301})
}

func TestOnlyASearchWithATableReportsOne(t *testing.T) {
	for algo, want := range map[string]bool{"alphabeta": false, "pvs": true} {
		c := bench.Case[board]{Algo: algo, Rules: noughts{}, Evaluator: centre, Path: []board{{}}, Options: search.Options{TableBytes: 4096}}
		sample, err := c.Measure(t.Context(), 2, 0)
		assert.NilError(t, err)
		assert.Equal(t, slices.Contains(sample.Metrics(), bench.Metric{Value: 4096, Unit: bench.UnitTable}), want, algo)
	}
	_, err := (&bench.Case[board]{Algo: "pvs"}).Measure(t.Context(), 2, 0)
	assert.ErrorContains(t, err, "needs Rules and an Evaluator")
}

func TestASeriesIsNamedByWhatIsNotADefault(t *testing.T) {
	for want, c := range map[string]bench.Case[board]{
		"Search/game=g/size=3/algo=pvs":         {Game: "g", Size: "3", Algo: "pvs", Options: search.Options{Threads: 1, TableBytes: search.DefaultTableBytes}},
		"Search/algo=pvs/threads=2/hash=3KiB":   {Algo: "pvs", Options: search.Options{Threads: 2, TableBytes: 3072}},
		"Search/algo=pvs/without=table":         {Algo: "pvs", Options: search.Options{TableBytes: 3072, Without: search.Table}},
		"Search/game=my_game/algo=a_b/k_=v_w_x": {Game: "my game", Algo: "a/b", Keys: []bench.Key{{"k=", "v\tw\x1bx"}, {"empty", ""}}},
	} {
		c.Rules = noughts{}
		assert.Equal(t, c.Series(), want)
	}
}
