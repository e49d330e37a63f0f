// Package estimate finds out, in a small part of a time budget, what searches
// that would take all of it cost. It is the half of forecasting that needs the game.
package estimate

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/share"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Options say what a survey is for and how long it may take.
type Options struct {
	Budget, Spend time.Duration
	// Seed chooses the games of a survey of whole games.
	Seed uint64
	// Broad asks for all depths alike, where otherwise most of the time might go to the cutoff alone.
	Broad bool
}

// DefaultSpend is the share of the budget that a survey takes unless told otherwise.
func DefaultSpend(budget time.Duration) time.Duration { return max(budget/20, time.Millisecond) }

// estimator estimates one kind of algorithm.
type estimator struct {
	// measuring is the share of the time that goes to real searches.
	measuring float64
	estimate  estimateFunc
}

type estimateFunc func(ctx context.Context, subject catalog.Subject, samples []bench.Sample, s treesize.Survey) ([]treesize.Estimate, error)

func estimatorFor(method catalog.Method, broad bool) estimator {
	switch algorithm, _ := catalog.FindAlgorithm(method.Algo); algorithm.Visits {
	case search.WholeTree:
		return estimator{0.6, estimateMinimax}
	case search.AlphaBetaTree:
		if broad {
			return estimator{0.1, tallyAlphaBeta}
		}
		return estimator{0.1, estimateAlphaBeta}
	default:
		if broad {
			return estimator{0.95, estimateDeepening(share.DeepeningSurveyed)}
		}
		return estimator{0.95, estimateDeepening(share.Deepening)}
	}
}

// beyondBudget is how far past the budget estimates go, so that they cover the
// depth after the cutoff.
const beyondBudget = 2

// Run surveys one series.
func Run(ctx context.Context, series catalog.Spec, o Options) (f Findings, err error) {
	subject, start, err := series.Open()
	if err != nil {
		return f, err
	}
	f, err = Of(ctx, subject, series.Method, o)
	if algorithm, _ := catalog.FindAlgorithm(series.Method.Algo); err == nil && algorithm.Deepens && f.expectsToEndWithin(o.Budget) {
		f.Estimates, err = endAtProof(ctx, subject, start, f, o.Spend/20)
	}
	return f, err
}

// Of is [Run] for a subject that is already open.
func Of(ctx context.Context, subject catalog.Subject, method catalog.Method, o Options) (f Findings, err error) {
	start, e := time.Now(), estimatorFor(method, o.Broad)
	f.Samples, err = measureInTurn(ctx, subject, time.Duration(e.measuring*float64(o.Spend)))
	if err != nil || len(f.Samples) == 0 {
		return f, err
	}
	last := f.Samples[len(f.Samples)-1]
	if last.Complete {
		f.Estimates = stored(exactly(f.Samples))
		return f, nil
	}
	estimates, err := e.estimate(ctx, subject, f.Samples, treesize.Survey{
		Spend:    max(o.Spend-time.Since(start), o.Spend/10, 1),
		MaxNodes: max(1, beyondBudget*float64(last.Nodes)*o.Budget.Seconds()/max(last.Seconds(), 1e-9)),
	})
	f.Estimates = stored(estimates)
	return f, err
}

func estimateMinimax(ctx context.Context, subject catalog.Subject, _ []bench.Sample, s treesize.Survey) ([]treesize.Estimate, error) {
	return treesize.Of(subject).EstimateMinimax(ctx, s)
}

// exactly returns what was measured in the form of estimates.
func exactly(samples []bench.Sample) (estimates []treesize.Estimate) {
	for _, s := range samples {
		estimates = append(estimates, treesize.Estimate{Depth: s.Depth, Nodes: float64(s.Nodes), Expanded: float64(s.Expanded), Complete: s.Complete})
	}
	return estimates
}

// stored rounds estimates for a file.
func stored(estimates []treesize.Estimate) []results.Estimate {
	kept := make([]results.Estimate, len(estimates))
	for i, e := range estimates {
		kept[i] = results.Estimate{
			Depth: e.Depth, Nodes: math.Round(e.Nodes), Expanded: math.Round(e.Expanded), Complete: e.Complete,
			Spread: storedSpread(e.Spread), Seconds: math.Round(1e6*e.Seconds) / 1e6,
		}
	}
	return kept
}

func storedSpread(spread float64) float64 { return math.Round(1e4*spread) / 1e4 }
