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
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Options say what a survey is for and how long it may take.
type Options struct {
	Budget, Spend time.Duration
	// Seed chooses the games of a survey of whole games.
	Seed uint64
	// Broad asks for all depths alike, where otherwise most of the time might go to the cutoff alone.
	Broad bool
	Clock clock.Clock
}

// DefaultSpend is the share of the budget that a survey takes unless told otherwise.
func DefaultSpend(budget time.Duration) time.Duration { return max(budget/20, time.Millisecond) }

// estimator estimates one kind of algorithm.
type estimator struct {
	// measuring is the share of the time that goes to real searches.
	measuring float64
	estimate  estimateFunc
}

type estimateFunc func(ctx context.Context, subject catalog.Subject, samples []series.Outcome, s treesize.Survey) ([]treesize.Estimate, error)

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
			return estimator{0.95, estimateDeepening(forecast.SurveyedGrowth)}
		}
		return estimator{0.95, estimateDeepening(forecast.DeepeningGrowth)}
	}
}

// beyondBudget is how far past the budget estimates go, so that they cover the
// depth after the cutoff.
const beyondBudget = 2

// probeOurs is [ProbePosition] for a built-in search.
func probeOurs(ctx context.Context, entry series.Entry, o Options) (f Findings, err error) {
	subject, err := entry.State.Subject(entry.Method)
	if err != nil {
		return f, err
	}
	f, err = sampleTree(ctx, entry, subject, o)
	if algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo); err == nil && algorithm.Deepens && f.expectsToEndWithin(o.Budget) {
		f.Estimates, err = endAtProof(ctx, entry, f, o.Spend/20)
	}
	return f, err
}

// sampleTree measures the first depths of a built-in search, and estimates the rest from the tree of its subject.
func sampleTree(ctx context.Context, entry series.Entry, subject catalog.Subject, o Options) (f Findings, err error) {
	start, e := o.Clock.Now(), estimatorFor(entry.Method, o.Broad)
	f.Samples, err = measureOurs(ctx, entry, part(o.Spend, e.measuring), o.Clock)
	if err != nil || len(f.Samples) == 0 {
		return f, err
	}
	last := f.Samples[len(f.Samples)-1]
	if last.Complete {
		f.Estimates, f.Stop = stored(exactly(f.Samples)), results.CompleteAt(last.Cutoff)
		return f, nil
	}
	estimates, err := e.estimate(ctx, subject, f.Samples, treesize.Survey{
		Spend:    max(o.Spend-o.Clock.Since(start), o.Spend/10, 1),
		MaxNodes: max(1, beyondBudget*last.Nodes()*o.Budget.Seconds()/max(last.Seconds(), 1e-9)),
	})
	f.Estimates = stored(estimates)
	return f, err
}

func estimateMinimax(ctx context.Context, subject catalog.Subject, _ []series.Outcome, s treesize.Survey) ([]treesize.Estimate, error) {
	return treesize.Of(subject).EstimateMinimax(ctx, s)
}

// exactly returns what was measured in the form of estimates.
func exactly(samples []series.Outcome) (estimates []treesize.Estimate) {
	for _, s := range samples {
		estimates = append(estimates, treesize.Estimate{Depth: s.Cutoff, Nodes: s.Nodes(), Expanded: s.Value(bench.UnitExpanded), Complete: s.Complete})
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
