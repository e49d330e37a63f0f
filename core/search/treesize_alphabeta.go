package search

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/internal/treesize"
)

// SampleAlphaBeta runs no alpha-beta search but on the smallest subtrees.
//
// "pvs" finds the value of a subtree far sooner than alpha-beta does. The values of a node's
// successors tell which of them alpha-beta would visit, and in what windows. So its tree can
// be sampled from the top down without being searched. Where even "pvs" is too slow, a selective
// search guesses at the values.
func (t *sampler[P]) SampleAlphaBeta(ctx context.Context, depth, threads int, survey treesize.Survey) (e treesize.Estimate, ok bool, err error) {
	end := time.Now().Add(survey.Spend)
	limited, cancel := context.WithDeadline(ctx, end.Add(survey.Spend/6))
	defer cancel()
	s, err := newTreeSample(limited, t.game, t.evaluator, t.path, depth, threads, survey)
	if err != nil {
		return e, false, err
	}
	// The tables still hold the top of the tree, so each further pass gets further.
	const fineEnough = 0.02
	for !ok || e.Spread > fineEnough && time.Until(end) > survey.Spend/4 {
		next, finished := s.sample(end)
		if !finished {
			break
		}
		if ok {
			next = pooled(e, next)
		}
		e, ok = next, true
	}
	e.ExactPlies = s.exactPlies
	return e, ok, ctx.Err()
}

// pooled joins two estimates of one depth, each weighed by its precision.
func pooled(a, b treesize.Estimate) treesize.Estimate {
	share := a.Spread * a.Spread / (a.Spread*a.Spread + b.Spread*b.Spread)
	mix := func(a, b float64) float64 { return a + share*(b-a) }
	return treesize.Estimate{
		Depth: a.Depth, Nodes: mix(a.Nodes, b.Nodes), Expanded: mix(a.Expanded, b.Expanded),
		Spread: b.Spread * math.Sqrt(share), Complete: a.Complete && b.Complete,
	}
}
