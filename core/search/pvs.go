package search

import "github.com/plybench/plybench/core/game"

var pvsAlgorithm = Algorithm{
	Name: "pvs", Exact: true, Deepens: true, Parallel: true,
	About: "Principal variation search is alpha-beta that deepens a ply at a time, remembers positions in a table, " +
		"tries the likeliest move first, and then only proves each other move no better.",
}

// pvs is principal variation search: alpha-beta that tries the likeliest move
// first, and then only has to prove each other move no better.
type pvs[P any] struct {
	walker[P]
	without Technique
	hasher  game.Hasher[P]
	table   *table  // nil without one
	claims  *claims // nil on one thread
	order   ordering[P]
	keys    [maxPeek]uint64 // scratch for peek
}

func newPVS[P any](p problem[P]) Searcher[P] {
	return newDeepener(p, func(s *pvs[P], root *P, depth int, _ game.Value) game.Value {
		return s.value(root, depth, -game.Infinity, game.Infinity)
	})
}

// value keeps the contract of [alphaBeta.value].
func (s *pvs[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	if depth == 0 {
		return s.leafValue(p)
	}
	// Just above the cutoff, searching is cheaper than a cache miss.
	tabled := depth > 1 && s.table != nil
	var key uint64
	n := choice{alpha: alpha, beta: beta, best: -game.Infinity, move: noMove}
	if tabled {
		key = s.hasher.Hash(p)
		if m, found := s.table.load(key); found {
			if s.settles(m, depth, alpha, beta) {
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
	if depth == 1 {
		n.best = s.bestLeaf(p, children, beta)
	} else if !s.peek(&n, children, depth) {
		s.tryMoves(&n, p, children, depth)
	}
	s.retract(children)

	if tabled && s.watch.err == nil {
		s.table.store(key, newMemo(n.best, s.ply, depth, boundOf(n.best, alpha, beta), s.guesses != guesses, n.move))
	}
	return n.best
}

// choice is how the search of one node's moves stands.
type choice struct {
	alpha, beta game.Value
	best        game.Value
	move        int // the best so far; at first, the one that the table suggests
}

func (n *choice) untried() bool { return n.best == -game.Infinity }

// tryMoves searches children until one cuts. It ranks them only once the
// table's move has failed to.
func (s *pvs[P]) tryMoves(n *choice, p *P, children []P, depth int) {
	first := n.move
	if len(children) == 1 {
		first = 0
	}
	if first >= len(children) || first == noMove {
		first = noMove
	} else if s.try(n, p, children, first, depth); n.alpha >= n.beta || len(children) == 1 {
		return
	}

	ranks, hints := s.rankMoves(p, children)
	moves := newQueue(ranks, hints, first)
	for i, ok := moves.next(); ok; i, ok = moves.next() {
		claim, free := s.claim(&children[i], depth, n.untried() || moves.revisiting)
		if !free {
			moves.postpone()
			continue
		}
		s.try(n, p, children, i, depth)
		claim.release()
		if n.alpha >= n.beta {
			s.rewardCut(moves.tried(), hints, depth)
			return
		}
	}
}

// try searches child i. After the first, a child gets the whole window only if
// a null window shows it to be better.
func (s *pvs[P]) try(n *choice, p *P, children []P, i, depth int) {
	child, beta := &children[i], n.alpha+1
	if n.untried() || s.without&Scout != 0 {
		beta = n.beta
	}
	value := s.childValue(p, child, depth, n.alpha, beta)
	if beta <= value && value < n.beta {
		value = s.childValue(p, child, depth, n.alpha, n.beta)
	}
	n.best = max(n.best, value)
	if value > n.alpha {
		n.alpha, n.move = value, i
		s.prefer(i)
	}
}

// childValue searches child in its parent's window, for its parent's mover.
func (s *pvs[P]) childValue(parent, child *P, depth int, alpha, beta game.Value) game.Value {
	if s.turnPasses(parent, child) {
		return -s.value(child, depth-1, -beta, -alpha)
	}
	return s.value(child, depth-1, alpha, beta)
}
