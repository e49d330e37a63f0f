package search

import (
	"context"

	"github.com/plybench/plybench/core/game"
)

var alphaBetaAlgorithm = Algorithm{
	Name: "alphabeta", Exact: true, Visits: AlphaBetaTree,
	About: "It is minimax that skips the moves which cannot change the result. It takes moves in the game's own order, and has no other refinement.",
}

// alphaBeta is minimax that skips moves which cannot change the result. It
// takes moves in the game's own order and has no other refinement, so its
// counts can be checked against any textbook implementation.
type alphaBeta[P any] struct{ worker[P] }

func newAlphaBeta[P any](p config[P]) Searcher[P] {
	s := new(alphaBeta[P])
	s.init(p)
	return s
}

func (s *alphaBeta[P]) Search(ctx context.Context, path []P, depth int) (Result, error) {
	if err := checkRequest(path, depth); err != nil {
		return Result{}, err
	}
	return s.finish(s.value(s.begin(ctx, path), depth, -game.Infinity, game.Infinity), depth)
}

// value returns the minimax value of p for the side to move, if that lies strictly
// between alpha and beta. Otherwise it returns an upper bound of at most alpha,
// or a lower bound of at least beta.
func (s *alphaBeta[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	if depth == 0 {
		return s.leafValue(p)
	}
	if depth == 1 { // all that follows, with the leaves scored together
		return s.lastPly(p, beta)
	}
	children := s.expand(p)
	if len(children) == 0 {
		return s.terminalValue(p)
	}

	best := -game.Infinity
	for i := range children {
		child := &children[i]
		var value game.Value
		if s.turnPasses(p, child) {
			value = -s.value(child, depth-1, -beta, -alpha)
		} else {
			value = s.value(child, depth-1, alpha, beta)
		}
		best = max(best, value)
		if value > alpha {
			alpha = value
			s.updatePV(i)
		}
		if alpha >= beta {
			s.recorder.cutoff(i == 0)
			break
		}
	}
	s.retract(children)
	return best
}
