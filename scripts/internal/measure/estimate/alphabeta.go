package estimate

import (
	"context"
	"maps"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

// tallyFor returns the depths measured and those that can be counted in a share of the time, and how to go on from them.
func tallyFor(ctx context.Context, part float64, subject catalog.Subject, samples []series.Outcome, s treesize.Survey) ([]treesize.Estimate, growth, error) {
	const shapeDivisor = 30 // of the time
	forTally := s
	forTally.Spend = max(time.Duration(part*float64(s.Spend)), 1)
	tallied, err := treesize.Of(subject).EstimateAlphaBeta(ctx, min(len(samples)+1, search.MaxDepth), forTally)
	if err != nil {
		return nil, growth{}, err
	}
	known := append(exactly(samples), tallied...)
	g, err := growthOf(ctx, subject, known, forecast.AlphaBetaGrowth, s.MaxNodes, s.Spend/shapeDivisor)
	return known, g, err
}

// tallyAlphaBeta counts as many depths as there is time for.
func tallyAlphaBeta(ctx context.Context, subject catalog.Subject, samples []series.Outcome, s treesize.Survey) ([]treesize.Estimate, error) {
	known, g, err := tallyFor(ctx, 0.9, subject, samples, s)
	if err != nil {
		return nil, err
	}
	return g.extend(known), nil
}

// mostThreads keeps a sample from taking over a large machine, which may be shared.
const mostThreads = 4

// estimateAlphaBeta counts the first depths past those measured, and samples the one that looks like the cutoff.
func estimateAlphaBeta(ctx context.Context, subject catalog.Subject, samples []series.Outcome, s treesize.Survey) ([]treesize.Estimate, error) {
	end := time.Now().Add(s.Spend)
	known, g, err := tallyFor(ctx, 0.1, subject, samples, s)
	if err != nil {
		return nil, err
	}
	expected := g.extend(known)
	if len(expected) == len(known) {
		return expected, nil
	}
	budgets := inBudgets(samples, s.MaxNodes/beyondBudget)
	// One good sample beats two rough ones, so there is a second only if the first ends early.
	sampled := map[int]treesize.Estimate{}
	for whole := s.Spend; time.Until(end) > whole/4; {
		depth := doubtful(expected, len(known)+1, budgets)
		s.Spend, s.Seed = max(time.Until(end), 1), s.Seed+1
		sample, ok, failure := treesize.Of(subject).SampleAlphaBeta(ctx, depth, min(runtime.GOMAXPROCS(0), mostThreads), s)
		if _, again := sampled[depth]; failure != nil || !ok || again {
			return expected, failure
		}
		sampled[depth] = sample
		expected = g.extendWith(known, sampled)
	}
	return expected, nil
}

// inBudgets returns what a depth costs, in budgets of so many nodes like those last measured. It
// goes at the pace of the last depth of the same parity.
func inBudgets(samples []series.Outcome, nodes float64) func(treesize.Estimate) float64 {
	last := samples[len(samples)-1]
	budget := nodes * last.Seconds() / last.Nodes()
	return func(e treesize.Estimate) float64 {
		like := samples[max(len(samples)-1-(e.Depth-last.Cutoff)%2, 0)]
		return forecast.Work(e.Nodes, e.Expanded) / forecast.Work(like.Nodes(), like.Value(bench.UnitExpanded)) * like.Seconds() / budget
	}
}

// doubtful returns the depth, from the given one on, whose size most needs to be known: the
// cutoff or, if it is much less sure, the depth after it.
func doubtful(expected []treesize.Estimate, from int, budgets func(treesize.Estimate) float64) int {
	cutoff := from
	for cutoff < len(expected) && budgets(expected[cutoff]) <= 1 {
		cutoff++
	}
	if cutoff < len(expected) {
		at, next := expected[cutoff-1], expected[cutoff]
		if at.Seconds > 0 && next.Spread > 1.5*at.Spread && math.Log(budgets(next)) < 2*next.Spread {
			return cutoff + 1
		}
	}
	return cutoff
}

// extendWith is extend, corrected by samples of some of the depths past those known.
func (g growth) extendWith(known []treesize.Estimate, sampled map[int]treesize.Estimate) []treesize.Estimate {
	for _, depth := range slices.Sorted(maps.Keys(sampled)) {
		if expected := g.extend(known); depth <= len(expected) {
			known = slices.Concat(known, corrected(expected[len(known):depth], sampled[depth]))
		}
	}
	return g.extend(known)
}

// corrected joins what was expected of some depths with a sample of the last, each weighed by its precision.
// The depths before it have shared in some of its surprise.
func corrected(expected []treesize.Estimate, sample treesize.Estimate) []treesize.Estimate {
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
