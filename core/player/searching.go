package player

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/plybench/plybench/core/search"
)

// Limit says when a searching player stops thinking. With both fields set, it
// stops at whichever comes first.
type Limit struct {
	// Depth is the cutoff, or 0 for none.
	Depth int
	// Time is the time for a move, or 0 for no limit.
	Time time.Duration
}

type searching[P any] struct {
	searcher search.Searcher[P]
	limit    Limit
}

// Searching returns a player that takes the move that searcher finds within limit.
func Searching[P any](searcher search.Searcher[P], limit Limit) Player[P] {
	if warmer, ok := searcher.(search.Warmer); ok {
		warmer.Warm()
	}
	return &searching[P]{searcher, limit}
}

func (s *searching[P]) Choose(ctx context.Context, path []P) (Choice, error) {
	result, err := s.search(ctx, path)
	switch {
	case err != nil:
		return Choice{}, err
	case len(result.PV) == 0:
		return Choice{}, ErrGameOver
	}
	return Choice{Move: result.PV[0], Depth: result.Depth, Proven: result.Proven}, nil
}

func (s *searching[P]) search(ctx context.Context, path []P) (search.Result, error) {
	if s.limit.Time > 0 {
		ctx, cancel := context.WithTimeout(ctx, s.limit.Time)
		defer cancel()
		return search.Deepen(ctx, s.searcher, path, cmp.Or(s.limit.Depth, search.MaxDepth))
	}
	if s.limit.Depth < 1 {
		return search.Result{}, errors.New("a searching player needs a depth or a time")
	}
	return s.searcher.Search(ctx, path, s.limit.Depth)
}
