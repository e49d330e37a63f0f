package bench

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/metric"
)

// Sample is one measurement: some runs of the same search, taken together.
type Sample struct {
	// Result is that of the last run.
	search.Result
	Runs    int
	Elapsed time.Duration // in all the runs
	// Bytes and Allocs are the heap allocation of one run.
	Bytes, Allocs uint64
	// TableBytes is the size of the transposition table, if there is one.
	TableBytes int64
}

// Seconds returns the time of one run.
func (s Sample) Seconds() float64 { return s.Elapsed.Seconds() / float64(s.Runs) }

// Measure takes one sample at the given depth. A search that is over sooner than
// atLeast serves as a warm-up, and is then repeated for about that long. Only
// the first search answers to ctx; if it is cancelled, the sample holds the
// counts and the time so far.
func (c *Case[P]) Measure(ctx context.Context, depth int, atLeast time.Duration) (Sample, error) {
	if err := c.Prepare(); err != nil {
		return Sample{}, err
	}
	sample, err := c.timeRuns(ctx, depth, 1)
	for err == nil && sample.Elapsed < atLeast {
		// Aim a little high, so as not to fall just short, and distrust a very brief trial.
		runs := 1.2 * float64(sample.Runs) * float64(atLeast) / float64(max(sample.Elapsed, 1))
		sample, err = c.timeRuns(context.WithoutCancel(ctx), depth, min(int(runs)+1, 100*sample.Runs))
	}
	return sample, err
}

func (c *Case[P]) timeRuns(ctx context.Context, depth, runs int) (Sample, error) {
	var before, after runtime.MemStats
	left := runs
	more := func() bool { left--; return left >= 0 }
	runtime.ReadMemStats(&before)
	start := time.Now()
	result, err := c.repeat(ctx, depth, more)
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return Sample{
		Result: result, Runs: runs, Elapsed: elapsed, TableBytes: c.TableBytes(),
		Bytes:  (after.TotalAlloc - before.TotalAlloc) / uint64(runs),
		Allocs: (after.Mallocs - before.Mallocs) / uint64(runs),
	}, err
}

// repeat is the loop that is timed, here and under "go test". Each search starts
// from an empty table, so one run cannot speed up the next.
func (c *Case[P]) repeat(ctx context.Context, depth int, more func() bool) (result search.Result, err error) {
	for err == nil && more() {
		result, err = c.Searcher.Search(ctx, c.Path, depth)
	}
	return result, err
}

var declareUnits = sync.OnceFunc(func() { fmt.Print(metric.Declarations) })

// Run runs c as a sub-benchmark of b at each depth. It reports nodes/op,
// expanded/op and peak-nodes beside time and allocations.
func (c *Case[P]) Run(b *testing.B, depths ...int) {
	b.Helper()
	declareUnits()
	for _, depth := range depths {
		b.Run(c.keyPath()+"/depth="+strconv.Itoa(depth), func(b *testing.B) {
			if err := c.Prepare(); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			result, err := c.repeat(context.Background(), depth, b.Loop)
			if err != nil {
				b.Fatal(err)
			}
			for _, m := range metric.OfSearch(result.Counts, c.TableBytes()) {
				b.ReportMetric(m.Value, m.Unit)
			}
		})
	}
}
