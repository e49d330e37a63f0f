package search

import "github.com/plybench/plybench/core/game"

// NewSelective returns a searcher that plays better than those of [New], and is
// not exact. It follows forcing lines past the cutoff, looks less deeply at moves
// that are ranked late, and trusts a table entry from a deeper search.
func NewSelective[P any](g game.Game[P], evaluator game.Evaluator[P], options Options) (Searcher[P], error) {
	_, p, err := pose(pvsAlgorithm.Name, g, evaluator, options)
	if err != nil {
		return nil, err
	}
	p.Without = p.Without&^Scout | Peek // it always scouts, and never peeks
	d := newDeepener(p, func(s *pvs[P], root *P, depth int, _ game.Value) game.Value {
		// Depth 1 is never extended, so that it always ends in time with a move.
		s.extension = min(max(depth-1, 0), maxExtension)
		return s.value(root, depth, -game.Infinity, game.Infinity)
	})
	for i := range d.threads {
		s := &d.threads[i]
		s.selective, s.unreduced = true, unreducedMoves
		s.tactician, _ = g.(game.Tactician[P])
		s.claims = nil   // postponing a move would change which moves count as late
		s.tableDepth = 2 // an entry from a deeper search is worth the wait
		if s.tactician != nil {
			s.order.biasWeight = 0 // there a hint favours the forcing moves, which are cheap to search but no better
		}
	}
	return d, nil
}

// selectivity is the ways in which [pvs] may depart from minimax. The zero value allows none.
type selectivity[P any] struct {
	selective bool
	unreduced int               // how many moves of a node are searched before any is reduced
	tactician game.Tactician[P] // nil unless forcing lines are followed
	extension int               // how many plies past the cutoff they are followed
}

const (
	maxExtension = 1
	// A move is reduced only after this many others, and this far above the cutoff.
	unreducedMoves = 2
	minReduceDepth = 3
	// reduction is an even number of plies, so that the same side moves last.
	reduction = 2
)

// extends reports whether p, which is at or past the cutoff, is searched all the same.
func (s *pvs[P]) extends(p *P, depth int) bool {
	return -depth < s.extension && s.tactician != nil && s.ply < MaxDepth && s.tactician.Forcing(p)
}

// trustedDepth returns the depth at which to read m in a search to the given depth.
// A deeper result is the better guide to play, though not what minimax would return.
func (s *pvs[P]) trustedDepth(m memo, depth int) int {
	if s.selective {
		return max(depth, m.depth())
	}
	return depth
}

// reduces reports whether the move just taken from moves is ranked so late that it
// is unlikely to be the best. No move is written off while a win or loss is at stake.
func (s *pvs[P]) reduces(n *choice, moves *queue, depth int) bool {
	return s.selective && depth >= minReduceDepth && len(moves.tried()) > s.unreduced && !n.best.Decisive()
}

// tryReduced is [pvs.try], but gives up on child i if a shallower search finds it no better.
func (s *pvs[P]) tryReduced(n *choice, p *P, children []P, i, depth int) {
	s.expectCut = true
	value := s.childValue(p, &children[i], depth-reduction, n.alpha, n.alpha+1)
	if value > n.alpha {
		s.observer.searchedAgain()
		s.try(n, p, children, i, depth)
	} else {
		n.best = max(n.best, value)
	}
}
