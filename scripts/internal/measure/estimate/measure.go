package estimate

import (
	"context"
	"errors"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
)

// minMeasured is the fewest depths that are measured, if time allows at all.
const minMeasured = 2

// measureInTurn runs real searches at rising depths for about the given time.
func measureInTurn(ctx context.Context, subject catalog.Subject, spend time.Duration) ([]bench.Sample, error) {
	if err := subject.Prepare(); err != nil {
		return nil, err
	}
	var samples []bench.Sample
	start := time.Now()
	for depth := 1; depth <= search.MaxDepth; depth++ {
		left := spend - time.Since(start)
		if n := len(samples); n >= minMeasured && nextSeconds(samples) > left.Seconds() {
			break
		}
		// A search that runs a little over is worth finishing.
		limited, cancel := context.WithTimeout(ctx, max(left+spend/2, time.Millisecond))
		sample, err := subject.Measure(limited, depth, min(spend/200, time.Millisecond))
		cancel()
		if ctx.Err() == nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, search.ErrTreeTooLarge)) {
			break
		} else if err != nil {
			return nil, err
		}
		samples = append(samples, sample)
		if sample.Complete {
			break
		}
	}
	return samples, ctx.Err()
}

// nextSeconds guesses the time of the next depth from the last step of its parity.
func nextSeconds(samples []bench.Sample) float64 {
	n := len(samples)
	step := max(n-2, 1)
	return samples[n-1].Seconds() * float64(samples[step].Nodes) / float64(samples[step-1].Nodes)
}
