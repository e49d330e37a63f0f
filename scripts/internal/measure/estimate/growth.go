package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

func estimateDeepening(weights forecast.GrowthWeights) estimateFunc {
	return func(ctx context.Context, subject catalog.Subject, samples []series.Outcome, s treesize.Survey) ([]treesize.Estimate, error) {
		known := exactly(samples)
		g, err := growthOf(ctx, subject, known, weights, s.MaxNodes, s.Spend/3)
		g.values = map[int]game.Value{}
		for _, sample := range samples {
			g.values[sample.Cutoff] = game.Value(sample.Value(bench.UnitValue))
		}
		return g.extend(known), err
	}
}

// growth carries estimates on by their share of a sampled tree's growth, until they pass maxNodes.
type growth struct {
	forecast.GrowthWeights
	shape      forecast.Shape // zero if there is nothing to carry on
	values     map[int]game.Value
	completeAt int
	maxNodes   float64
}

func growthOf(ctx context.Context, subject catalog.Subject, known []treesize.Estimate, w forecast.GrowthWeights, maxNodes float64, spend time.Duration) (g growth, err error) {
	g, last := growth{GrowthWeights: w, maxNodes: maxNodes}, known[len(known)-1]
	if last.Depth < minMeasured {
		return g, nil
	}
	// Sample well past the depth at which the recent growth would reach the largest size.
	const leastGrowth = 0.5
	recent := math.Log(last.Nodes / known[max(last.Depth-3, 0)].Nodes)
	plies := 4 + 3*math.Log(max(1, maxNodes/last.Nodes))/max(recent, leastGrowth)
	var errMinimal error
	g.shape.Whole, g.completeAt, err = Sampler(treesize.Of(subject).EstimateMinimax).Sizes(ctx, last.Depth+int(plies), spend/3, 0)
	g.shape.Minimal, _, errMinimal = Sampler(treesize.Of(subject).EstimateMinimal).Sizes(ctx, last.Depth+int(plies), spend-spend/3, 0)
	return g, cmp.Or(err, errMinimal)
}

// extend takes depths 1, 2 and so on.
func (g growth) extend(known []treesize.Estimate) []treesize.Estimate {
	last := known[len(known)-1]
	if g.shape.Whole == nil || last.Complete {
		return known
	}
	all, sizes := slices.Clone(known), forecast.Sizes{0: 0}
	for _, e := range known {
		sizes[e.Depth] = math.Log(e.Nodes)
	}
	for _, p := range g.Extend(forecast.Past{Sizes: sizes, Values: g.values}, g.shape, math.Log(g.maxNodes))[last.Depth:] {
		before, nodes := all[p.Depth-3], math.Exp(p.Cost)
		all = append(all, treesize.Estimate{
			Depth: p.Depth, Nodes: nodes, Expanded: nodes * before.Expanded / before.Nodes,
			Spread: math.Hypot(p.Spread, known[last.Depth-1-(p.Depth-last.Depth)%2].Spread), Complete: g.completeAt > 0 && p.Depth >= g.completeAt,
		})
	}
	return all
}
