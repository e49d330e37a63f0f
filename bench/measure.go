package bench

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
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
	// Custom is what [Case.Metrics] returned after the last run.
	Custom []Metric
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
	for runs := 1; ; {
		start := clock.Now()
		sample, err := c.timeRuns(ctx, depth, runs)
		spent := sample.Elapsed
		if c.Reset != nil { // or a slow reset would be repeated for far longer than atLeast
			spent = clock.Since(start)
		}
		if err != nil || spent >= atLeast {
			sample.Custom = c.custom(sample.Result)
			return sample, err
		}
		// Aim a little high, so as not to fall just short, and distrust a very brief trial.
		wanted := 1.2 * float64(runs) * float64(atLeast) / float64(max(spent, 1))
		ctx, runs = context.WithoutCancel(ctx), min(int(wanted)+1, 100*runs)
	}
}

// timeRuns times the runs together, unless a reset must be left out between them. A
// built-in search starts from an empty table, so one run cannot speed up the next.
func (c *Case[P]) timeRuns(ctx context.Context, depth, runs int) (s Sample, err error) {
	s = Sample{Runs: runs, TableBytes: c.TableBytes()}
	var before, after runtime.MemStats
	for left := runs; left > 0 && err == nil; {
		together := left
		if c.Reset != nil {
			c.Reset()
			together = 1
		}
		left -= together
		runtime.ReadMemStats(&before)
		start := clock.Now()
		for ; together > 0 && err == nil; together-- {
			s.Result, err = c.Searcher.Search(ctx, c.Path, depth)
		}
		s.Elapsed += clock.Since(start)
		runtime.ReadMemStats(&after)
		s.Bytes += after.TotalAlloc - before.TotalAlloc
		s.Allocs += after.Mallocs - before.Mallocs
	}
	s.Bytes, s.Allocs = s.Bytes/uint64(runs), s.Allocs/uint64(runs)
	return s, err
}

func (c *Case[P]) custom(last search.Result) []Metric {
	if c.Metrics == nil {
		return nil
	}
	return c.Metrics(last)
}

var declareUnits = sync.OnceFunc(func() { fmt.Print(UnitLines()) })

// Run runs c as a sub-benchmark of b at each depth. It reports nodes/op,
// expanded/op, peak-nodes, root-value and any [Case.Metrics] beside time and allocations.
func (c *Case[P]) Run(b *testing.B, depths ...int) {
	b.Helper()
	declareUnits()
	for _, depth := range depths {
		useFirstCPUCount()
		b.Run(c.keyPath()+"/depth="+strconv.Itoa(depth), func(b *testing.B) { c.runAt(b, depth) })
	}
}

// useFirstCPUCount makes the first sample of "go test -cpu 1,2,4" what its name says. Package
// testing calls a benchmark once before it turns to that list, with GOMAXPROCS still at the
// last entry, and reports that call under the first entry if it uses b.Loop or is slow.
func useFirstCPUCount() {
	list := flag.Lookup("test.cpu")
	if list == nil {
		return
	}
	for entry := range strings.SplitSeq(list.Value.String(), ",") {
		if procs, err := strconv.Atoi(strings.TrimSpace(entry)); err == nil {
			runtime.GOMAXPROCS(procs)
			return
		}
	}
}

func (c *Case[P]) runAt(b *testing.B, depth int) {
	err := c.Prepare()
	var result search.Result
	b.ReportAllocs()
	for err == nil && b.Loop() {
		if c.Reset != nil {
			b.StopTimer()
			c.Reset()
			b.StartTimer()
		}
		result, err = c.Searcher.Search(context.Background(), c.Path, depth)
	}
	if err != nil {
		b.Fatal(err)
	}
	for _, m := range (Sample{Result: result, TableBytes: c.TableBytes(), Custom: c.custom(result)}).searchMetrics() {
		b.ReportMetric(m.Value, m.Unit)
	}
}
