package search

import "github.com/plybench/plybench/core/game"

// NewSelective returns a searcher that plays better than those of [New], and is
// not exact. It follows forcing lines past the cutoff, looks less deeply at moves
// that are ranked late, and trusts a table entry from a deeper search.
func NewSelective[P any](g game.Game[P], evaluator game.Evaluator[P], options Options) (Searcher[P], error) {
	_, p, err := pose("pvs", g, evaluator, options)
	if err != nil {
		return nil, err
	}
	tactician, _ := g.(game.Tactician[P])
	return newDeepener(p, func(s *pvs[P], root *P, depth int, _ game.Value) game.Value {
		// Depth 1 goes no further, so that it always ends in time with a move.
		return selective[P]{s, tactician, -min(max(depth-1, 0), maxForcing)}.value(root, depth, -game.Infinity, game.Infinity)
	}), nil
}

type selective[P any] struct {
	*pvs[P]
	tactician game.Tactician[P] // nil if the game is not one
	floor     int               // the depth at which even a forcing line ends
}

const (
	// maxForcing bounds how far past the cutoff a forcing line is followed.
	maxForcing = 1
	// A move is reduced only after this many others, and this far above the cutoff.
	unreducedMoves = 2
	minReduceDepth = 3
)

func (s selective[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	if s.ply >= MaxDepth || depth <= 0 && (depth <= s.floor || s.tactician == nil || !s.tactician.Forcing(p)) {
		return s.leafValue(p)
	}
	tabled := depth > 1 && s.table != nil
	var key uint64
	n := choice{alpha: alpha, beta: beta, best: -game.Infinity, move: noMove}
	if tabled {
		key = s.hasher.Hash(p)
		if m, found := s.table.load(key); found {
			if s.ply > 0 && s.settles(m, max(depth, m.depth()), alpha, beta) {
				return m.value(s.ply)
			}
			n.move = m.move()
		}
	}

	guesses := s.guesses
	children := s.expand(p)
	if len(children) == 0 {
		return s.finalValue(p)
	}
	if depth == 1 && s.tactician == nil {
		n.best = s.bestLeaf(p, children, beta)
	} else {
		s.tryMoves(&n, p, children, depth)
	}
	s.retract(children)

	if tabled && s.watch.err == nil {
		s.table.store(key, newMemo(n.best, s.ply, depth, boundOf(n.best, alpha, beta), s.guesses != guesses, n.move))
	}
	return n.best
}

func (s selective[P]) tryMoves(n *choice, p *P, children []P, depth int) {
	first := n.move
	if len(children) == 1 {
		first = 0
	}
	if first >= len(children) || first == noMove {
		first = noMove
	} else if s.try(n, p, children, first, depth, 0); n.alpha >= n.beta || len(children) == 1 {
		return
	}
	ranks, hints := s.rankMoves(p, children)
	moves := newQueue(ranks, hints, first)
	for i, ok := moves.next(); ok; i, ok = moves.next() {
		reduction := 0
		if late := len(moves.tried()); late > unreducedMoves && depth >= minReduceDepth && !n.best.Decisive() {
			reduction = 2 // two plies, so that the same side moves last
		}
		if s.try(n, p, children, i, depth, reduction); n.alpha >= n.beta {
			s.rewardCut(moves.tried(), hints, max(depth, 0))
			return
		}
	}
}

// try searches child i ever more fully, for as long as it looks the best.
func (s selective[P]) try(n *choice, p *P, children []P, i, depth, reduction int) {
	search := func(depth int, beta game.Value) game.Value {
		if s.turnPasses(p, &children[i]) {
			return -s.value(&children[i], depth-1, -beta, -n.alpha)
		}
		return s.value(&children[i], depth-1, n.alpha, beta)
	}
	value := n.alpha + 1
	if reduction > 0 {
		value = search(depth-reduction, n.alpha+1)
	}
	if value > n.alpha && !n.untried() {
		value = search(depth, n.alpha+1)
	}
	if n.untried() || value > n.alpha && value < n.beta {
		value = search(depth, n.beta)
	}
	n.best = max(n.best, value)
	if value > n.alpha {
		n.alpha, n.move = value, i
		s.prefer(i)
	}
}
