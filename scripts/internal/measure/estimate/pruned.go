package estimate

import (
	"context"
	"math"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
)

// pruned predicts a search that prunes, by its growth over each further two plies.
// All growths are natural logarithms.
//
// The full tree can be sampled well at any depth, and shows how the branching will
// change. The deepest known depths show what share of that growth pruning leaves. The
// weights were fitted on positions that the back-test does not report.
type pruned struct {
	// The growth is that of the full tree, times own for each unit of that share, plus usual.
	own, usual float64
	// carry is how much of a surge into the last known depth also shows in the next,
	// which is otherwise predicted from the depth before it.
	carry float64
	// tallied says that deeper counts can be worked out faster than by searching.
	tallied bool
}

var (
	prunedAlphaBeta = pruned{own: 0.54, usual: 0.25, carry: 0.25, tallied: true}
	prunedDeepening = pruned{own: 0.71, usual: 0.10, carry: 0.55}
)

// spreadAt is the standard error of the logarithm of an estimate so many plies past
// the last known depth.
func spreadAt(plies int) float64 { return 0.17 * math.Pow(float64(plies), 0.65) }

// sizes holds a tree's size by depth, with gaps.
type sizes map[int]search.Estimate

func (s sizes) add(estimates []search.Estimate) {
	for _, e := range estimates {
		s[e.Depth] = e
	}
}

func (s sizes) growthInto(depth int) (float64, bool) {
	from, hasFrom := s[max(depth-2, 0)]
	to, hasTo := s[depth]
	return math.Log(to.Nodes / from.Nodes), hasFrom && hasTo
}

// fullShare is the part of the time that is kept for sampling the full tree.
const fullShare = 12

func (p pruned) estimate(ctx context.Context, subject catalog.Subject, samples []bench.Sample, s search.Survey) ([]search.Estimate, error) {
	estimates := exactly(samples)
	if p.tallied {
		forTally := s
		forTally.Spend -= s.Spend / fullShare
		tallied, err := subject.EstimateAlphaBeta(ctx, min(len(samples)+1, search.MaxDepth), forTally)
		if err != nil {
			return nil, err
		}
		estimates, s.Spend = append(estimates, tallied...), max(s.Spend/fullShare, 1)
	}
	last := estimates[len(estimates)-1]
	if last.Depth < minMeasured || last.Complete {
		return estimates, nil
	}
	known, full := sizes{0: {Nodes: 1}}, sizes{0: {Nodes: 1}}
	known.add(estimates)

	// Sample well past the depth at which the recent growth would reach the largest size.
	const leastGrowth = 0.5
	recent, _ := known.growthInto(last.Depth)
	plies := 4 + 3*math.Log(max(1, s.MaxNodes/last.Nodes))/max(recent, leastGrowth)
	whole, err := subject.EstimateMinimax(ctx, search.Survey{Spend: s.Spend, MaxNodes: math.MaxFloat64, MaxDepth: last.Depth + int(plies)})
	full.add(whole)

	rate := p.own*shareOf(known, full, last.Depth) + p.usual
	// Both an odd and an even depth must pass the largest size of interest.
	for depth := last.Depth + 1; known[depth-2].Nodes <= s.MaxNodes; depth++ {
		growth, ok := full.growthInto(depth)
		if !ok {
			break
		}
		growth *= rate
		if depth == last.Depth+1 {
			earlier, _ := known.growthInto(last.Depth - 1)
			growth += p.carry * min(max(recent-earlier, -1), 1)
		}
		before := known[depth-2]
		nodes := max(before.Nodes*math.Exp(growth), known[depth-1].Nodes)
		known[depth] = search.Estimate{
			Depth: depth, Nodes: nodes, Expanded: nodes * before.Expanded / before.Nodes, Spread: spreadAt(depth - last.Depth), Complete: full[depth].Complete,
		}
		estimates = append(estimates, known[depth])
	}
	return estimates, err
}

// shareOf returns how much of the full tree's growth the last two depths have had.
func shareOf(known, full sizes, last int) float64 {
	var kept, whole float64
	for _, depth := range []int{last - 1, last} {
		own, _ := known.growthInto(depth)
		if all, ok := full.growthInto(depth); ok {
			kept, whole = kept+own, whole+all
		}
	}
	return min(max(kept/max(whole, 1e-9), 0), 1.2)
}
