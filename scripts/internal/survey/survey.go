// Package survey finds out, in a small part of a time budget, what searches
// that would take all of it cost. It is the half of forecasting that needs the game.
package survey

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Options say what a survey is for and how long it may take.
type Options struct{ Budget, Spend time.Duration }

// DefaultSpend is the share of the budget that a survey takes unless told otherwise.
func DefaultSpend(budget time.Duration) time.Duration { return max(budget/20, time.Millisecond) }

// estimator estimates one kind of algorithm.
type estimator struct {
	// measuring is the share of the time that goes to real searches.
	measuring float64
	estimate  func(ctx context.Context, subject catalog.Subject, samples []bench.Sample, s search.Survey) ([]search.Estimate, error)
}

func estimatorFor(algo string) estimator {
	switch algo {
	case "tree", "minimax":
		return estimator{0.6, estimateMinimax}
	case "alphabeta":
		return estimator{0.2, prunedAlphaBeta.estimate}
	}
	return estimator{0.9, prunedDeepening.estimate}
}

// beyondBudget is how far past the budget estimates go, so that they cover the
// depth after the cutoff.
const beyondBudget = 2

// Run surveys one series.
func Run(ctx context.Context, series catalog.Series, o Options) (f Findings, err error) {
	subject, _, err := series.Open()
	if err != nil {
		return f, err
	}
	if err := subject.Prepare(); err != nil {
		return f, err
	}
	start, e := time.Now(), estimatorFor(series.Method.Algo)
	f.Samples, err = measure(ctx, subject, time.Duration(e.measuring*float64(o.Spend)))
	if err != nil || len(f.Samples) == 0 {
		return f, err
	}
	last := f.Samples[len(f.Samples)-1]
	if last.Complete {
		f.Estimates = stored(exactly(f.Samples))
		return f, nil
	}
	estimates, err := e.estimate(ctx, subject, f.Samples, search.Survey{
		Spend:    max(o.Spend-time.Since(start), o.Spend/10, 1),
		MaxNodes: max(1, beyondBudget*float64(last.Nodes)*o.Budget.Seconds()/max(secondsOf(last), 1e-9)),
	})
	f.Estimates = stored(estimates)
	return f, err
}

func secondsOf(s bench.Sample) float64 { return s.Elapsed.Seconds() / float64(s.Runs) }

// minMeasured is the fewest depths that are measured, if time allows at all.
const minMeasured = 2

// measure runs real searches at rising depths for about the given time.
func measure(ctx context.Context, subject catalog.Subject, spend time.Duration) ([]bench.Sample, error) {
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
		if samples = append(samples, sample); sample.Complete {
			break
		}
	}
	return samples, ctx.Err()
}

// nextSeconds guesses the time of the next depth from the last step of its parity.
func nextSeconds(samples []bench.Sample) float64 {
	n := len(samples)
	step := max(n-2, 1)
	return secondsOf(samples[n-1]) * float64(samples[step].Nodes) / float64(samples[step-1].Nodes)
}

func estimateMinimax(ctx context.Context, subject catalog.Subject, _ []bench.Sample, s search.Survey) ([]search.Estimate, error) {
	return subject.EstimateMinimax(ctx, s)
}

// exactly returns what was measured in the form of estimates.
func exactly(samples []bench.Sample) (estimates []search.Estimate) {
	for _, s := range samples {
		estimates = append(estimates, search.Estimate{Depth: s.Depth, Nodes: float64(s.Nodes), Expanded: float64(s.Expanded), Complete: s.Complete})
	}
	return estimates
}

// stored rounds estimates for a file.
func stored(estimates []search.Estimate) []record.Estimate {
	kept := make([]record.Estimate, len(estimates))
	for i, e := range estimates {
		kept[i] = record.Estimate{
			Depth: e.Depth, Nodes: math.Round(e.Nodes), Expanded: math.Round(e.Expanded), Complete: e.Complete,
			Spread: math.Round(1e4*e.Spread) / 1e4,
		}
	}
	return kept
}
