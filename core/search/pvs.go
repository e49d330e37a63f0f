package search

import "github.com/plybench/plybench/core/game"

var pvsAlgorithm = Algorithm{
	Name: "pvs", Exact: true, Deepens: true, Parallel: true,
	About: "Principal variation search is alpha-beta that deepens a ply at a time, remembers positions in a table, " +
		"tries the likeliest move first, and then only proves each other move no better.",
}

// pvs is principal variation search: alpha-beta that tries the likeliest move
// first, and then only has to prove each other move no better. For that proof a
// null window, one with no value strictly inside it, is enough and is quick.
//
// It is one thread's part of a [deepener]. MTD(f) and the selective search run on it too.
type pvs[P any] struct {
	walker[P]
	without        Technique
	hasher         game.Hasher[P]
	table          *table  // nil without one
	claims         *claims // nil on one thread
	order          ordering[P]
	selectivity[P]                 // zero in an exact search
	keys           [maxPeek]uint64 // scratch for peek
}

func newPVS[P any](p problem[P]) Searcher[P] {
	return newDeepener(p, func(s *pvs[P], root *P, depth int, _ game.Value) game.Value {
		return s.value(root, depth, -game.Infinity, game.Infinity)
	})
}

// value returns the worth of p to the side to move, looking depth plies ahead, if
// that lies strictly between alpha and beta. Otherwise it returns a bound: at most
// alpha and no less than the worth, or at least beta and no more than the worth.
func (s *pvs[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	if depth <= 0 && !s.extends(p, depth) {
		return s.leafValue(p)
	}
	// One ply above the cutoff, searching is cheaper than fetching from the table.
	tabled := depth > 1 && s.table != nil
	var key uint64
	n := choice{alpha: alpha, beta: beta, best: -game.Infinity, move: noMove}
	if tabled {
		key = s.hasher.Hash(p)
		if m, found := s.table.load(key); found {
			if m.settles(s.ply, s.trustedDepth(m, depth), alpha, beta) {
				return s.adopt(m)
			}
			n.move = m.move()
		}
	}

	guesses := s.guesses
	children := s.expand(p)
	if len(children) == 0 {
		return s.finalValue(p)
	}
	if depth == 1 && s.tactician == nil { // every child is a leaf
		n.best = s.bestLeaf(p, children, beta)
	} else if i, m := s.peek(children, depth, beta); i >= 0 {
		s.Nodes++
		n.best, n.move = -s.adopt(m), i
	} else {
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

// untried reports whether no move has been searched yet.
func (n *choice) untried() bool { return n.best == -game.Infinity }

// cuts reports whether a move is so good that the opponent would avoid this node,
// which makes the other moves irrelevant.
func (n *choice) cuts() bool { return n.alpha >= n.beta }

// tryMoves searches children until one cuts. The table's move goes first, and
// often saves the work of ranking the others.
func (s *pvs[P]) tryMoves(n *choice, p *P, children []P, depth int) {
	if len(children) == 1 {
		s.try(n, p, children, 0, depth)
		return
	}
	first := noMove
	if n.move != noMove && n.move < len(children) {
		first = n.move
		s.try(n, p, children, first, depth)
		if n.cuts() {
			return
		}
	}

	ranks, hints := s.rankMoves(p, children)
	moves := newQueue(ranks, first)
	for i, ok := moves.next(); ok; i, ok = moves.next() {
		claim, free := s.claim(&children[i], depth)
		if !free && !n.untried() && !moves.revisiting {
			moves.postpone()
			continue
		}
		if s.reduces(n, &moves, depth) {
			s.tryReduced(n, p, children, i, depth)
		} else {
			s.try(n, p, children, i, depth)
		}
		claim.release()
		if n.cuts() {
			s.rewardCut(moves.tried(), hints, depth)
			return
		}
	}
}

// try searches child i, and records in n what it finds. After the first, a child
// gets the whole window only if a null window shows it to be better.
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
