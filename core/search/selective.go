package search

import "github.com/plybench/plybench/core/game"

// NewSelective returns a searcher that plays better than those of [New], and is
// not exact. It extends forcing lines past the horizon, makes late move
// reductions, and trusts a table entry from a deeper search.
func NewSelective[P any](g game.Game[P], evaluator game.Evaluator[P], options Options) (Searcher[P], error) {
	p, err := newConfig(pvsAlgorithm, g, evaluator, options)
	if err != nil {
		return nil, err
	}
	p.Without = p.Without&^Scout | ETC // it always uses null windows, and never ETC
	d := newIterativeSearch(p, func(s *pvs[P], root *P, depth int, _ game.Value) game.Value {
		// Depth 1 is never extended, so that it always ends in time with a move.
		s.extension = min(max(depth-1, 0), maxExtension)
		return s.value(root, depth, -game.Infinity, game.Infinity)
	})
	for i := range d.threads {
		s := &d.threads[i]
		s.selective, s.unreduced = true, unreducedMoves
		s.tactician, _ = g.(game.Tactician[P])
		s.busy = nil     // deferring a move would change which moves count as late
		s.tableDepth = 2 // an entry from a deeper search is worth the wait
		if s.tactician != nil {
			s.deep, s.refuter = nil, nil // they know nothing of what lies past the horizon
			s.order.biasWeight = 0       // there a hint favours the forcing moves, which are cheap to search but no better
		}
	}
	return d, nil
}

// selectivity is the ways in which [pvs] may depart from minimax. The zero value allows none.
type selectivity[P any] struct {
	selective bool
	unreduced int               // how many moves of a node are searched before any is reduced
	tactician game.Tactician[P] // nil unless forcing lines are followed
	extension int               // how many plies past the horizon they are followed
}

const (
	maxExtension = 1
	// A move is reduced only after this many others, and this far above the horizon.
	unreducedMoves = 2
	minReduceDepth = 3
	// reduction is an even number of plies, so that the same side moves last.
	reduction = 2
)

// extends reports whether p, which is at or past the horizon, is searched all the same.
func (s *pvs[P]) extends(p *P, depth int) bool {
	return -depth < s.extension && s.tactician != nil && s.ply < MaxDepth && s.tactician.Forcing(p)
}

// trustedDepth returns the depth at which to read e in a search to the given depth.
// A deeper result is the better guide to play, though not what minimax would return.
func (s *pvs[P]) trustedDepth(e entry, depth int) int {
	if s.selective {
		return max(depth, e.depth())
	}
	return depth
}

// reduces reports whether the move just taken from moves is ordered so late that it
// is unlikely to be the best. No move is written off while a win or loss is at stake.
func (s *pvs[P]) reduces(n *node, moves *movePicker, depth int) bool {
	return s.selective && depth >= minReduceDepth && len(moves.tried()) > s.unreduced && !n.best.Decisive()
}

// searchReduced is [pvs.searchMove] with a late move reduction: it gives up on child i if a shallower search fails low.
func (s *pvs[P]) searchReduced(n *node, p *P, children []P, i, depth int) {
	s.cutNode = true
	value := s.childValue(p, &children[i], depth-reduction, n.alpha, n.alpha+1)
	if value > n.alpha {
		s.recorder.research()
		s.searchMove(n, p, children, i, depth)
	} else {
		n.best = max(n.best, value)
	}
}
