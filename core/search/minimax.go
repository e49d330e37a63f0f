package search

import (
	"context"

	"github.com/plybench/plybench/core/game"
)

var minimaxAlgorithm = Algorithm{
	Name: "minimax", Exact: true, Visits: WholeTree, Parallel: true,
	About: "It searches depth first, and visits every position down to the cutoff.",
}

// minimax searches depth first and prunes nothing. It is in negamax form: every
// value is for the side to move, so both sides maximise.
type minimax[P any] struct{ worker[P] }

func newMinimax[P any](p config[P]) Searcher[P] {
	if p.Threads > 1 {
		return newParallelMinimax(p)
	}
	s := new(minimax[P])
	s.init(p)
	return s
}

func (s *minimax[P]) Search(ctx context.Context, path []P, depth int) (Result, error) {
	if err := checkRequest(path, depth); err != nil {
		return Result{}, err
	}
	return s.finish(s.value(s.begin(ctx, path), depth), depth)
}

// value returns the minimax value of p for the side to move, looking depth plies ahead.
func (s *minimax[P]) value(p *P, depth int) game.Value {
	s.Nodes++
	if depth == 0 {
		return s.leafValue(p)
	}
	if depth == 1 { // all that follows, with the leaves scored together
		return s.lastPly(p, game.Infinity)
	}
	children := s.expand(p)
	if len(children) == 0 {
		return s.terminalValue(p)
	}

	best := -game.Infinity
	for i := range children {
		child := &children[i]
		value := s.value(child, depth-1)
		if s.turnPasses(p, child) {
			value = -value
		}
		if value > best {
			best = value
			s.updatePV(i)
		}
	}
	s.retract(children)
	return best
}
