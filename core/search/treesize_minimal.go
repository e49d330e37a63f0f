package search

import (
	"context"
	"math"
	"slices"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/treesize"
)

// EstimateMinimal adds up two trees. In each, one side tries every move, and the other answers with the one
// move that a search would try first: the first in the game's order for an [AlphaBetaTree], and otherwise the
// best scored. A search that prunes spends its time on such lines, which can be far from those of random play.
func (t *sampler[P]) EstimateMinimal(ctx context.Context, survey treesize.Survey) ([]treesize.Estimate, error) {
	var w worker[P]
	var order ordering[P]
	if t.visits != AlphaBetaTree {
		w.init(t.config)
		order.init(t.config)
	}
	survey.Spend = max(survey.Spend/2, 1)
	var both [2][]treesize.Estimate
	for i, answerer := range []game.Side{game.Dark, game.Light} {
		c := newPopulation(t.game, survey)
		c.narrow = func(p *P, children []P) []P {
			switch {
			case t.game.Mover(p) != answerer:
				return children
			case t.visits != AlphaBetaTree:
				scored, _ := w.scoreMoves(&order, p, children, 0)
				children[0] = children[slices.Max(scored).index()]
			}
			return children[:1]
		}
		var err error
		both[i], err = c.estimate(ctx, t.path, survey, firstPopulation/2)
		if err != nil || len(both[i]) == 0 {
			return nil, err
		}
	}
	return summed(both[0], both[1]), nil
}

// summed adds up the sizes of two trees, as deep as both are known.
func summed(a, b []treesize.Estimate) (sums []treesize.Estimate) {
	for depth := 1; depth <= max(len(a), len(b)); depth++ {
		x, y := a[min(depth, len(a))-1], b[min(depth, len(b))-1]
		if x.Depth < depth && !x.Complete || y.Depth < depth && !y.Complete {
			break
		}
		nodes := x.Nodes + y.Nodes
		sums = append(sums, treesize.Estimate{
			Depth: depth, Nodes: nodes, Expanded: x.Expanded + y.Expanded, Complete: x.Complete && y.Complete,
			Spread: math.Hypot(x.Spread*x.Nodes, y.Spread*y.Nodes) / nodes,
		})
	}
	return sums
}
