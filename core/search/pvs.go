package search

import "github.com/plybench/plybench/core/game"

var pvsAlgorithm = Algorithm{
	Name: "pvs", Exact: true, Deepens: true, Parallel: true,
	About: "Principal variation search is alpha-beta that searches the shallower depths first, remembers positions in a table, " +
		"tries the likeliest move first, and then only proves each other move no better.",
}

// pvs is principal variation search: alpha-beta that tries the likeliest move
// first, and then only has to prove each other move no better. For that proof a
// null window, one with no value strictly inside it, is enough and is quick.
//
// It is one thread's part of a [deepener]. MTD(f) and the selective search run on it too.
type pvs[P any] struct {
	walker[P]
	knowledge[P]
	selectivity[P] // zero in an exact search
	without        Technique
	hasher         game.Hasher[P]
	table          *table  // nil without one
	tableDepth     int     // the least at which the table is used
	claims         *claims // nil on one thread
	order          ordering[P]
	keys           [maxPeek]uint64 // scratch for peek
	// expectCut is set by a node for the child that it is about to search.
	expectCut bool
}

func newPVS[P any](p problem[P]) Searcher[P] { return newDeepener(p, aspire[P]) }

// aspire first tries a narrow window round the guess, which is seldom far out.
func aspire[P any](s *pvs[P], root *P, depth int, guess game.Value) game.Value {
	if depth <= 4 || s.without&(Scout|Deepening) != 0 {
		return s.value(root, depth, -game.Infinity, game.Infinity)
	}
	alpha, beta := guess-s.order.unit, guess+s.order.unit
	value := s.value(root, depth, alpha, beta)
	switch {
	case value <= alpha:
		alpha, beta = -game.Infinity, value+1
	case value >= beta:
		alpha, beta = value-1, game.Infinity
	default:
		return value
	}
	s.observer.searchedAgain()
	return s.value(root, depth, alpha, beta)
}

// minTableDepth is the depth below which searching is cheaper than waiting for the table.
const minTableDepth = 3

// value returns the worth of p to the side to move, looking depth plies ahead, if
// that lies strictly between alpha and beta. Otherwise it returns a bound: at most
// alpha and no less than the worth, or at least beta and no more than the worth.
func (s *pvs[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	if depth <= 0 && !s.extends(p, depth) {
		return s.leafValue(p)
	}
	if depth == 1 && s.tactician == nil { // every child is a leaf
		return s.lastPlyIfNeeded(p, alpha, beta)
	}
	n := choice{alpha: alpha, beta: beta, best: -game.Infinity, move: noMove, hopeful: s.expectCut || beta > alpha+1}
	if depth < s.tableDepth || s.table == nil {
		return s.choose(&n, p, depth)
	}
	key := s.hasher.Hash(p)
	boardKey := key
	if s.boards != nil {
		boardKey = s.boards.BoardHash(p)
	}
	if m, settled := s.recall(&n, key, boardKey, depth); settled {
		return s.adopt(m)
	}

	guesses, drawsNeed := s.guesses, s.drawsNeed
	s.drawsNeed = noDraw
	best := s.choose(&n, p, depth)
	m := newMemo(best, s.ply, depth, boundOf(best, alpha, beta), s.guesses != guesses, n.move)
	// If no draw below rests on a position above this node, and further draws could not undo the
	// bound, it holds on every path. Under the board's own key, other orders of the moves find it too.
	if key == boardKey || s.drawsNeed >= len(s.path) && m.holdsOnAnyPath(alpha, beta) {
		key, s.drawsNeed = boardKey, noDraw
	}
	s.drawsNeed = min(s.drawsNeed, drawsNeed)
	if !n.untried() && s.watch.err == nil {
		s.table.store(key, m)
	}
	return best
}

// choose searches the moves of p.
func (s *pvs[P]) choose(n *choice, p *P, depth int) game.Value {
	children := s.expand(p)
	if len(children) == 0 {
		return s.finalValue(p)
	}
	if i, m := s.peek(children, depth, n.beta); i >= 0 {
		s.Nodes++
		s.observer.probed(true, true)
		n.best, n.move = -s.adopt(m), i
	} else {
		s.tryMoves(n, p, children, depth)
	}
	s.retract(children)
	return n.best
}

// choice is how the search of one node's moves stands.
type choice struct {
	alpha, beta game.Value
	best        game.Value
	move        int // the best so far; at first, the one that the table suggests
	// hopeful says that some move is expected to beat alpha. If so, the first is expected to
	// be that move, and its reply to fail. Every other move is expected to be refuted.
	hopeful bool
}

// untried reports whether no move has been searched yet.
func (n *choice) untried() bool { return n.best == -game.Infinity }

// cuts reports whether a move is so good that the opponent would avoid this node,
// which makes the other moves irrelevant.
func (n *choice) cuts() bool { return n.alpha >= n.beta }

// tryMoves searches children until one cuts. The table's move goes first, and
// often saves the work of ranking the others.
func (s *pvs[P]) tryMoves(n *choice, p *P, children []P, depth int) {
	// Where all the moves will be needed their order hardly matters, and near the leaves it is not worth finding.
	if len(children) == 1 || depth < minTableDepth && !n.hopeful {
		for i := 0; i < len(children) && !n.cuts(); i++ {
			s.try(n, p, children, i, depth)
		}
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

	ranks, hints := s.rankMoves(&s.order, p, children, s.without)
	moves := newQueue(ranks, first)
	s.dropImages(&moves, children, depth)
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
	child, beta, first := &children[i], n.alpha+1, n.untried()
	if first || s.without&Scout != 0 {
		beta = n.beta
	}
	s.expectCut = !n.hopeful || !first
	value := s.childValue(p, child, depth, n.alpha, beta)
	if beta <= value && value < n.beta {
		s.observer.searchedAgain()
		value = s.childValue(p, child, depth, n.alpha, n.beta)
	}
	n.best = max(n.best, value)
	if value >= n.beta {
		n.alpha, n.move = value, i
		s.observer.cut(first)
	} else if value > n.alpha {
		n.alpha, n.move = value, i
		s.prefer(i)
	}
}

// childValue searches child in its parent's window, for its parent's mover.
func (s *pvs[P]) childValue(parent, child *P, depth int, alpha, beta game.Value) game.Value {
	if s.turnPasses(parent, child) {
		return -s.value(child, depth-1, -beta, -alpha)
	}
	s.expectCut = !s.expectCut
	return s.value(child, depth-1, alpha, beta)
}
