package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// fitPace fits how counts become time. It needs a quiet machine.
func fitPace(ctx context.Context, meter *progress.Meter) (string, error) {
	all, err := seriesOn(ctx, fittingSeed, *positionCount, true)
	if err != nil {
		return "", err
	}
	const quick, slow, dragEvery = 100 * time.Millisecond, 3 * time.Second, 4
	var neighbours [][2]bench.Sample
	var drags []float64
	for i, spec := range all {
		meter.Count("timing", i, len(all))
		limit := quick
		algorithm, _ := catalog.FindAlgorithm(spec.Method.Algo) // they are all built in
		if algorithm.Deepens && i%dragEvery == 0 {
			limit = slow
		}
		samples, err := timedUntil(ctx, spec, limit)
		if err != nil {
			return "", err
		}
		n := len(samples)
		if n < 5 || samples[n-1].Complete {
			continue
		}
		neighbours = append(neighbours, [2]bench.Sample{samples[n-2], samples[n-1]})
		if from, to := countOf(samples[n-5]), countOf(samples[n-1]); limit == slow {
			slowing, growth := samples[n-1].Seconds()/to.work()/samples[n-5].Seconds()*from.work(), to.Nodes/from.Nodes
			drags = append(drags, growth*math.Log(slowing)/math.Log(growth))
		}
	}
	return fmt.Sprintf("const expansionCost = %g\nconst tableDrag = %.2f\n", steadiestCost(neighbours), results.Median(drags)), nil
}

// timedUntil takes depths 1, 2 and so on, until one lasts the given time.
func timedUntil(ctx context.Context, spec catalog.Spec, long time.Duration) (samples []bench.Sample, err error) {
	subject, _, err := spec.Open()
	for last := (bench.Sample{}); err == nil && last.Elapsed < long && !last.Complete; {
		last, err = subject.Measure(ctx, len(samples)+1, 0)
		samples = append(samples, last)
	}
	return samples, err
}

// steadiestCost returns the cost of an expansion, in leaves, at which the pace differs least between a depth and the next.
func steadiestCost(neighbours [][2]bench.Sample) (best float64) {
	least := math.Inf(1)
	for _, cost := range []float64{0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64} {
		pace := func(s bench.Sample) float64 { return s.Seconds() / (float64(s.Nodes) + cost*float64(s.Expanded)) }
		var sum float64
		for _, pair := range neighbours {
			sum += math.Abs(math.Log(pace(pair[1]) / pace(pair[0])))
		}
		if sum < least {
			best, least = cost, sum
		}
	}
	return best
}
