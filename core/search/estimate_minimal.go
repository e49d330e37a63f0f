package search

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// EstimateMinimal estimates the size of Knuth and Moore's minimal tree at depths 1, 2 and so on,
// as [EstimateMinimax] does that of the whole tree.
//
// It is two trees. In each, one side tries every move, and the other answers with the one move that a
// search would try first: the first in the game's order for an [AlphaBetaTree], and otherwise the best
// ranked. A search that prunes spends its time on such lines, which can be far from those of random play.
func EstimateMinimal[P any](ctx context.Context, visits Visits, g game.Game[P], evaluator game.Evaluator[P], path []P, survey Survey) ([]Estimate, error) {
	if err := errors.Join(checkRequest(path, 0), survey.check()); err != nil {
		return nil, err
	}
	var w walker[P]
	var order ordering[P]
	if visits != AlphaBetaTree {
		p := problem[P]{game: g, evaluator: evaluator}
		w.init(p)
		order.init(p)
	}
	survey.Spend = max(survey.Spend/2, 1)
	var both [2][]Estimate
	for i, answerer := range []game.Side{game.Dark, game.Light} {
		c := newCrowd(g, survey)
		c.narrow = func(p *P, children []P) []P {
			switch {
			case g.Mover(p) != answerer:
				return children
			case visits != AlphaBetaTree:
				ranks, _ := w.rankMoves(&order, p, children, 0)
				children[0] = children[slices.Max(ranks).index()]
			}
			return children[:1]
		}
		var err error
		both[i], err = c.estimate(ctx, path, survey, firstCrowd/2)
		if err != nil || len(both[i]) == 0 {
			return nil, err
		}
	}
	return summed(both[0], both[1]), nil
}

// summed adds up the sizes of two trees, as deep as both are known.
func summed(a, b []Estimate) (sums []Estimate) {
	for depth := 1; depth <= max(len(a), len(b)); depth++ {
		x, y := a[min(depth, len(a))-1], b[min(depth, len(b))-1]
		if x.Depth < depth && !x.Complete || y.Depth < depth && !y.Complete {
			break
		}
		nodes := x.Nodes + y.Nodes
		sums = append(sums, Estimate{
			Depth: depth, Nodes: nodes, Expanded: x.Expanded + y.Expanded, Complete: x.Complete && y.Complete,
			Spread: math.Hypot(x.Spread*x.Nodes, y.Spread*y.Nodes) / nodes,
		})
	}
	return sums
}
