package estimate

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/share"
)

// WholeTree samples the sizes of minimax down to a depth. It also returns the depth
// by which every game has ended, or 0.
func WholeTree(ctx context.Context, subject catalog.Subject, depth int, spend time.Duration) (sizes share.Sizes, completeAt int, err error) {
	estimates, err := subject.EstimateMinimax(ctx, search.Survey{Spend: max(spend, 1), MaxNodes: math.MaxFloat64, MaxDepth: min(depth, search.MaxDepth)})
	sizes = share.Sizes{0: 0}
	for _, e := range estimates {
		sizes[e.Depth] = math.Log(e.Nodes)
		if e.Complete {
			completeAt = e.Depth
		}
	}
	return sizes, completeAt, err
}

// estimateAlphaBeta counts the first depths past those measured, and samples the one that looks like the cutoff.
func estimateAlphaBeta(ctx context.Context, subject catalog.Subject, samples []bench.Sample, s search.Survey) ([]search.Estimate, error) {
	const tallyShare, wholeShare = 10, 50 // the parts of the time
	end, forTally := time.Now().Add(s.Spend), s
	forTally.Spend = max(s.Spend/tallyShare, 1)
	tallied, err := subject.EstimateAlphaBeta(ctx, min(len(samples)+1, search.MaxDepth), forTally)
	if err != nil {
		return nil, err
	}
	known := append(exactly(samples), tallied...)
	g, err := growthOf(ctx, subject, known, share.AlphaBeta, s.MaxNodes, s.Spend/wholeShare)
	expected := g.extend(known)
	if err != nil || len(expected) == len(known) {
		return expected, err
	}
	// One good sample beats two rough ones, so there is a second only if the first ends early.
	sampled := map[int]search.Estimate{}
	for whole := s.Spend; err == nil && time.Until(end) > whole/4; {
		depth := doubtful(expected, len(known)+1, s.MaxNodes/beyondBudget)
		s.Spend, s.Seed = max(time.Until(end), 1), s.Seed+1
		sample, ok, failure := subject.SampleAlphaBeta(ctx, depth, s)
		if _, again := sampled[depth]; !ok || again {
			return expected, failure
		}
		sampled[depth], err = sample, failure
		expected = g.extendWith(known, sampled)
	}
	return expected, err
}

// doubtful returns the depth, from the given one on, whose size most needs to be known: the
// cutoff or, if it is much less sure, the depth after it.
func doubtful(expected []search.Estimate, from int, budget float64) int {
	cutoff := from
	for cutoff < len(expected) && expected[cutoff].Nodes <= budget {
		cutoff++
	}
	if cutoff < len(expected) {
		at, next := expected[cutoff-1], expected[cutoff]
		if at.Seconds > 0 && next.Spread > 1.5*at.Spread && math.Log(next.Nodes/budget) < 2*next.Spread {
			return cutoff + 1
		}
	}
	return cutoff
}

// extendWith is extend, corrected by samples of some of the depths past those known.
func (g growth) extendWith(known []search.Estimate, sampled map[int]search.Estimate) []search.Estimate {
	for _, depth := range slices.Sorted(maps.Keys(sampled)) {
		if expected := g.extend(known); depth <= len(expected) {
			known = slices.Concat(known, corrected(expected[len(known):depth], sampled[depth]))
		}
	}
	return g.extend(known)
}

func estimateDeepening(ctx context.Context, subject catalog.Subject, samples []bench.Sample, s search.Survey) ([]search.Estimate, error) {
	known := exactly(samples)
	g, err := growthOf(ctx, subject, known, share.Deepening, s.MaxNodes, s.Spend/4)
	return g.extend(known), err
}

// growth carries estimates on by their share of the whole tree's growth, until they pass maxNodes.
type growth struct {
	share.Weights
	whole      share.Sizes // nil if there is nothing to carry on
	completeAt int
	maxNodes   float64
}

func growthOf(ctx context.Context, subject catalog.Subject, known []search.Estimate, w share.Weights, maxNodes float64, spend time.Duration) (g growth, err error) {
	g, last := growth{Weights: w, maxNodes: maxNodes}, known[len(known)-1]
	if last.Depth < minMeasured {
		return g, nil
	}
	// Sample well past the depth at which the recent growth would reach the largest size.
	const leastGrowth = 0.5
	recent := math.Log(last.Nodes / known[max(last.Depth-3, 0)].Nodes)
	plies := 4 + 3*math.Log(max(1, maxNodes/last.Nodes))/max(recent, leastGrowth)
	g.whole, g.completeAt, err = WholeTree(ctx, subject, last.Depth+int(plies), spend)
	return g, err
}

// extend takes depths 1, 2 and so on.
func (g growth) extend(known []search.Estimate) []search.Estimate {
	last := known[len(known)-1]
	if g.whole == nil || last.Complete {
		return known
	}
	all, sizes := slices.Clone(known), share.Sizes{0: 0}
	for _, e := range known {
		sizes[e.Depth] = math.Log(e.Nodes)
	}
	for _, p := range g.Extend(sizes, g.whole, share.Share{}, math.Log(g.maxNodes))[last.Depth:] {
		before, nodes := all[p.Depth-3], math.Exp(p.Cost)
		all = append(all, search.Estimate{
			Depth: p.Depth, Nodes: nodes, Expanded: nodes * before.Expanded / before.Nodes,
			Spread: math.Hypot(p.Spread, known[last.Depth-1-(p.Depth-last.Depth)%2].Spread), Complete: g.completeAt > 0 && p.Depth >= g.completeAt,
		})
	}
	return all
}

// corrected joins what was expected of some depths with a sample of the last, each weighed by its precision.
// The depths before it have shared in some of its surprise.
func corrected(expected []search.Estimate, sample search.Estimate) []search.Estimate {
	const shared = 0.7
	last := expected[len(expected)-1]
	trust := last.Spread * last.Spread / (last.Spread*last.Spread + sample.Spread*sample.Spread)
	surprise := trust * math.Log(sample.Nodes/last.Nodes)
	for i, e := range expected {
		correlation := 1.0
		if e.Depth == sample.Depth {
			e = sample
			e.Spread = last.Spread
		} else {
			correlation = shared
		}
		scale := expected[i].Nodes / e.Nodes * math.Exp(correlation*surprise*e.Spread/last.Spread)
		e.Nodes, e.Expanded, e.Seconds = scale*e.Nodes, scale*e.Expanded, scale*e.Seconds
		e.Spread *= math.Sqrt(1 - correlation*correlation*trust)
		expected[i] = e
	}
	return expected
}
