package main

import (
	"bytes"
	"context"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

const (
	samples = 10
	// sliceTime is short, as a shared machine's speed changes within milliseconds. Many
	// brief turns then say more than a few long ones.
	sliceTime = "-test.benchtime=4ms"
)

// inTurns runs each build's benchmarks many times, and returns ten samples of each.
func inTurns(ctx context.Context, binaries [2]string, spend time.Duration, meter *progress.Meter) (texts [2]string, err error) {
	var slices [2]bytes.Buffer
	end := time.Now().Add(spend)
	for round := 0; round < samples || time.Now().Before(end); round++ {
		meter.Update("timing the two builds in turns", time.Until(end))
		for turn := range 2 {
			side := (round + turn) % 2
			out, err := output(ctx, ".", binaries[side], "-test.run=^$", "-test.bench=^BenchmarkSearch$", sliceTime, "-grid=gate")
			if err != nil {
				return texts, err
			}
			slices[side].Write(out)
		}
	}
	for side := range texts {
		set, err := reader.Read(&slices[side], "the benchmarks' output")
		if err != nil {
			return texts, err
		}
		texts[side] = pool(set)
	}
	return texts, nil
}

// pool deals the slices out to the samples like cards, so that every sample spans
// the whole run and a slow spell falls on all alike.
func pool(set *results.Set) string {
	text := results.Header(set.Benchmarks[0].Machine)
	for _, b := range set.Benchmarks {
		for sample := range samples {
			var readings []bench.Metric
			var hand []float64
			for _, unit := range b.Units() {
				hand = hand[:0]
				for i, values := sample, b.Values(unit); i < len(values); i += samples {
					hand = append(hand, values[i])
				}
				value := results.Median(hand)
				if unit == bench.UnitTime {
					value = stat.GeometricMean(hand, nil) // one stalled slice must not carry its sample
				}
				readings = append(readings, bench.Metric{Value: value, Unit: unit})
			}
			text += results.ResultLine(b.Name+b.Suffix, len(hand), readings)
		}
	}
	return text
}
