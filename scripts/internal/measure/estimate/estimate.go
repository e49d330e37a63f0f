// Package estimate finds out, in a small part of a time budget, what searches
// that would take all of it cost. It is the half of forecasting that runs searches.
package estimate

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Options say what an estimate is for and how long it may take.
type Options struct {
	Budget, Spend time.Duration
	// Seed chooses the games of a survey.
	Seed  uint64
	Clock clock.Clock
}

// DefaultSpend is the share of the budget that one position gets unless told otherwise.
func DefaultSpend(budget time.Duration) time.Duration { return max(budget/20, time.Millisecond) }

// DefaultSurveySpend is the same for games or a set.
func DefaultSurveySpend(budget time.Duration) time.Duration { return max(budget/4, time.Second) }

func isOurs(entry series.Entry) bool { return entry.Program.Traits().FromCatalog }

// OfPosition samples the tree of minimax or alpha-beta, for the depths past those that were measured. It does the same
// for a user's program that has the very counts of one of those. Any other search is left to the curve.
func OfPosition(ctx context.Context, entry series.Entry, measured []forecast.Measurement, o Options) ([]results.Estimate, error) {
	method, found := fixedTreeOf(ctx, entry, measured)
	if !found {
		return nil, ctx.Err()
	}
	subject, err := entry.State.Subject(method)
	if err != nil {
		return nil, err
	}
	const beyondBudget = 2 // so that the depth after the cutoff is covered too
	last := measured[len(measured)-1]
	inBudget := last.Nodes * o.Budget.Seconds() / max(results.Median(last.Seconds), 1e-9)
	survey := treesize.Survey{Spend: max(o.Spend, 1), MaxNodes: max(1, beyondBudget*inBudget)}
	var sampled []treesize.Estimate
	if algorithm, _ := catalog.FindAlgorithm(method.Algo); algorithm.Visits == search.WholeTree {
		sampled, err = treesize.Of(subject).EstimateMinimax(ctx, survey)
	} else {
		sampled, err = sampleAlphaBeta(ctx, entry.State, treesize.Of(subject), survey, inBudget, o.Clock)
	}
	var kept []results.Estimate
	for _, e := range sampled {
		kept = append(kept, results.Estimate{Depth: e.Depth, Nodes: math.Round(e.Nodes), Expanded: math.Round(e.Expanded), Complete: e.Complete, Spread: math.Round(1e4*e.Spread) / 1e4})
	}
	return kept, err
}

// fixedTreeOf returns the built-in search with a fixed tree that visits the very nodes that a series does.
func fixedTreeOf(ctx context.Context, entry series.Entry, measured []forecast.Measurement) (catalog.Method, bool) {
	if entry.State == nil || len(measured) == 0 || measured[len(measured)-1].Nodes == 0 {
		return catalog.Method{}, false
	}
	if algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo); isOurs(entry) {
		return entry.Method, algorithm.Visits != search.OwnTree
	}
	twins := []catalog.Method{{Algo: catalog.Textbook(search.WholeTree)}}
	for _, e := range entry.State.Game().Evaluations {
		twins = append(twins, catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree), Eval: e.Name})
	}
	return lo.Find(twins, func(twin catalog.Method) bool { return countsAgree(ctx, oursAt(entry.State, twin), measured) })
}

func countsAgree(ctx context.Context, twin series.Entry, measured []forecast.Measurement) bool {
	const fewestNodes = 30 // smaller trees could agree by chance
	return measured[len(measured)-1].Nodes >= fewestNodes && !slices.ContainsFunc(measured, func(m forecast.Measurement) bool {
		ours, err := twin.Program.Search(ctx, twin.Request(m.Depth, time.Second+time.Duration(2*results.Median(m.Seconds)*float64(time.Second))))
		return err != nil || !ours.Finished() || math.Abs(ours.Nodes()-m.Nodes) > 1 // many programs leave the root out of their count
	})
}

// oursAt returns one of the searches that plybench comes with, which need no process of their own.
func oursAt(state catalog.State, method catalog.Method) series.Entry {
	return series.Of(new(programs.Host).Catalog(), state, method)
}

// warmUp has a built-in search make its table, so that this takes none of the time that is shared out.
func warmUp(ctx context.Context, entry series.Entry) (err error) {
	if isOurs(entry) {
		_, err = entry.Program.Search(ctx, entry.Request(0, 0))
	}
	return err
}
