package estimate

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
)

// sampleAlphaBeta counts the first depths exactly, and samples the one that looks like the last to have no more than inBudget nodes.
func sampleAlphaBeta(ctx context.Context, state catalog.State, sampler treesize.Sampler, s treesize.Survey, inBudget float64, now clock.Clock) ([]treesize.Estimate, error) {
	whole, end := s.Spend, now.Now().Add(s.Spend)
	s.Spend = max(whole/8, 1)
	known, err := sampler.CountAlphaBeta(ctx, s)
	if err != nil || len(known) < 3 || known[len(known)-1].Complete || known[len(known)-1].Nodes > s.MaxNodes {
		return known, err
	}
	tree := forecast.SteadyTree(ctx, state)
	expected := extended(known, tree, s.MaxNodes)
	// One good sample beats two rough ones, so there is a second only if the first ends early.
	for sampled := len(known); now.Until(end) > whole/4 && sampled < len(expected); {
		depth := sampled + 1
		for depth < len(expected) && expected[depth].Nodes <= inBudget {
			depth++
		}
		const mostThreads = 4 // so as not to take over a large machine, which may be shared
		s.Spend, s.Seed = max(now.Until(end), 1), s.Seed+1
		sample, ok, err := sampler.SampleAlphaBeta(ctx, depth, min(runtime.GOMAXPROCS(0), mostThreads), s)
		if err != nil || !ok {
			return expected, err
		}
		sample.Spread = math.Hypot(sample.Spread, forecast.Fitted.Guessed*math.Pow(forecast.Fitted.GuessedLeft, sample.ExactPlies))
		expected, sampled = extended(slices.Concat(expected[:sampled], corrected(expected[sampled:depth], sample)), tree, s.MaxNodes), depth
	}
	return expected, nil
}

// extended carries the estimates of depths 1, 2 and so on along their curve, until they pass so many nodes.
func extended(known []treesize.Estimate, tree forecast.Tree, maxNodes float64) []treesize.Estimate {
	sizes, all := forecast.Sizes{}, slices.Clone(known)
	for _, e := range known {
		sizes[e.Depth] = math.Log(e.Nodes)
	}
	curve, last := forecast.Fitted.CurveOf(sizes, tree, false), known[len(known)-1]
	for e := last; e.Nodes <= maxNodes && !e.Complete && e.Depth < search.MaxDepth; all = append(all, e) {
		size, spread := curve.At(e.Depth + 1)
		before := all[e.Depth-2] // of the same parity as the next
		e = treesize.Estimate{Depth: e.Depth + 1, Nodes: math.Exp(size), Spread: math.Hypot(spread, last.Spread), Complete: tree.Ends && e.Depth+2 >= len(tree.Sizes)}
		e.Expanded = e.Nodes * before.Expanded / before.Nodes
	}
	return all
}

// corrected joins what was expected of some depths with a sample of the last, each weighed by its precision.
// The depths before it have had some of its surprise, as far as their own doubt goes.
func corrected(expected []treesize.Estimate, sample treesize.Estimate) (all []treesize.Estimate) {
	last := expected[len(expected)-1]
	trust := last.Spread * last.Spread / (last.Spread*last.Spread + sample.Spread*sample.Spread)
	surprise := trust * math.Log(sample.Nodes/last.Nodes)
	for _, e := range expected {
		shared := e.Spread * e.Spread / (last.Spread * last.Spread)
		scale := math.Exp(shared * surprise)
		e.Nodes, e.Expanded, e.Spread = scale*e.Nodes, scale*e.Expanded, e.Spread*math.Sqrt(1-shared*trust)
		e.Spread = math.Hypot(e.Spread, forecast.Fitted.Skew*sample.Spread*math.Sqrt(shared)*trust)
		all = append(all, e)
	}
	all[len(all)-1].Expanded = all[len(all)-1].Nodes * sample.Expanded / sample.Nodes
	return all
}
