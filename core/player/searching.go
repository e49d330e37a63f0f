package player

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/plybench/plybench/core/search"
)

// Limit says when a searching player stops thinking. With several fields set, it
// stops at whichever comes first.
type Limit struct {
	// Depth is the cutoff, or 0 for none.
	Depth int
	// Time is the time for a move, or 0 for no limit.
	Time time.Duration
	// Nodes is the most to visit for a move, or 0 for no limit. Unlike a time, it gives
	// the same move on any machine.
	Nodes uint64
}

type searching[P any] struct {
	searcher search.Searcher[P]
	limit    *Limit
}

// Searching returns a player that takes the move that searcher finds within limit, which may be changed between moves.
func Searching[P any](searcher search.Searcher[P], limit *Limit) Player[P] {
	if warmer, ok := searcher.(search.Warmer); ok {
		warmer.Warm()
	}
	return &searching[P]{searcher, limit}
}

// Choose returns the best move so far, if there is one, with the error of a ctx that has ended.
func (s *searching[P]) Choose(ctx context.Context, path []P) (Choice, error) {
	result, err := s.search(ctx, path)
	if len(result.PV) == 0 {
		return Choice{}, cmp.Or(err, ErrGameOver)
	}
	return Choice{Move: result.PV[0], Depth: result.Depth, Proven: result.Proven, Nodes: result.Nodes, Value: result.Value}, err
}

func (s *searching[P]) search(ctx context.Context, path []P) (search.Result, error) {
	if s.limit.Time <= 0 && s.limit.Nodes == 0 {
		if s.limit.Depth < 1 {
			return search.Result{}, errors.New("a searching player needs a depth or a time, or a number of nodes")
		}
		return s.searcher.Search(ctx, path, s.limit.Depth)
	}
	if s.limit.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.limit.Time)
		defer cancel()
	}
	return search.Deepen(ctx, s.searcher, path, cmp.Or(s.limit.Depth, search.MaxDepth), s.limit.Nodes)
}
