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
// It is one thread's part of an [iterativeSearch]. MTD(f) and the selective search run on it too.
type pvs[P any] struct {
	worker[P]
	gamePruning[P]
	selectivity[P] // zero in an exact search
	without        Technique
	hasher         game.Hasher[P]
	table          *table     // nil without one
	tableDepth     int        // the least at which the table is used
	busy           *busyTable // nil on one thread
	order          ordering[P]
	keys           [maxETCMoves]uint64 // scratch for transpositionCutoff
	// cutNode says that the child about to be searched is expected to fail high.
	cutNode bool
}

func newPVS[P any](p config[P]) Searcher[P] { return newIterativeSearch(p, aspirationSearch[P]) }

// aspirationSearch returns the exact value of root. It first tries an aspiration window round the
// guess, and searches again with one side open if that fails low or high.
func aspirationSearch[P any](s *pvs[P], root *P, depth int, guess game.Value) game.Value {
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
	s.recorder.research()
	return s.value(root, depth, alpha, beta)
}

// minTableDepth is the depth below which searching is cheaper than waiting for the table.
const minTableDepth = 3

// value is a fail-soft search of p, depth plies deep, for the side to move. With v for the minimax value:
//
//   - if v <= alpha it fails low, and returns an upper bound from v to alpha;
//   - if v >= beta it fails high, and returns a lower bound from beta to v;
//   - otherwise it returns v, and leaves the principal variation in the worker.
//
// If the search has been stopped the result means nothing, and is not stored.
func (s *pvs[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	if depth <= 0 && !s.extends(p, depth) {
		return s.leafValue(p)
	}
	if depth == 1 && s.tactician == nil { // every child is a leaf
		return s.lastPlyUnlessFutile(p, alpha, beta)
	}
	if s.deep != nil && s.ply > 0 {
		if limit, ok := s.boundAt(p, depth, alpha, beta); ok {
			return limit
		}
	}
	n := node{alpha: alpha, beta: beta, best: -game.Infinity, move: noMove, allNode: !s.cutNode && beta <= alpha+1}
	if depth < s.tableDepth || s.table == nil {
		return s.searchNode(&n, p, depth)
	}
	key := s.hasher.Hash(p)
	boardKey := key
	if s.boards != nil {
		boardKey = s.boards.BoardHash(p)
	}
	if e, cutoff := s.probe(&n, key, boardKey, depth); cutoff {
		return s.tableValue(e)
	}

	evaluations, drawDependency := s.evaluations, s.drawDependency
	s.drawDependency = noDraw
	best := s.searchNode(&n, p, depth)
	e := newEntry(best, s.ply, depth, boundOf(best, alpha, beta), s.evaluations != evaluations, n.move)
	// If no draw below rests on a position above this node, and further draws could not undo the
	// bound, it holds on every path. Under the board's own key, other orders of the moves find it too.
	if key == boardKey || s.drawDependency >= len(s.path) && e.holdsOnAnyPath(alpha, beta) {
		key, s.drawDependency = boardKey, noDraw
	}
	s.drawDependency = min(s.drawDependency, drawDependency)
	if !n.untried() && s.limits.err == nil {
		s.table.store(key, e)
	}
	return best
}

// searchNode is value for a node that the table gives no cutoff. It leaves the best move in n.
func (s *pvs[P]) searchNode(n *node, p *P, depth int) game.Value {
	children := s.expand(p)
	if len(children) == 0 {
		return s.terminalValue(p)
	}
	if i, e := s.transpositionCutoff(n, children, depth); i >= 0 {
		s.Nodes++
		s.recorder.probed(true, true)
		n.best, n.move = -s.tableValue(e), i
	} else {
		s.searchMoves(n, p, children, depth)
	}
	s.retract(children)
	return n.best
}

// node is the state of the move loop at one node.
type node struct {
	alpha, beta game.Value
	best        game.Value
	move        int // the best so far; at first, the hash move or noMove
	// allNode says that every move is expected to fail low. At a PV node or a cut-node the first is
	// expected to beat alpha, so its child is an all-node. Every other child is a cut-node.
	allNode bool
}

// untried reports whether no move has been searched yet.
func (n *node) untried() bool { return n.best == -game.Infinity }

// cutsOff reports whether a move has failed high, which is a beta cutoff.
func (n *node) cutsOff() bool { return n.alpha >= n.beta }

// searchMoves searches children until one fails high. The hash move goes first, and
// often saves the work of scoring the others.
func (s *pvs[P]) searchMoves(n *node, p *P, children []P, depth int) {
	switch {
	case depth == 2 && n.allNode && s.refuter != nil && len(children) >= minRefutedMoves:
		s.searchRefuted(n, p, children)
		return
	case len(children) == 1 || !s.worthOrdering(n, depth):
		for i := 0; i < len(children) && !n.cutsOff(); i++ {
			s.searchMove(n, p, children, i, depth)
		}
		return
	case depth == 2 && n.move == noMove && s.batch != nil && !s.selective && s.without&Ordering == 0:
		// The first move that leaves a safe lead will most likely do, and spares scoring the rest.
		n.move = s.batch.EvaluateUntil(s.scratch(len(children)), children, -n.beta-safeLead*s.order.unit)
	}
	first := noMove
	if n.move != noMove && n.move < len(children) {
		first = n.move
		s.searchMove(n, p, children, first, depth)
		if n.cutsOff() {
			return
		}
	}

	scored, hints := s.scoreMoves(&s.order, p, children, s.without)
	moves := newMovePicker(scored, first)
	s.dropSymmetricMoves(&moves, children, depth)
	for i, ok := moves.next(); ok; i, ok = moves.next() {
		slot, free := s.acquire(&children[i], depth)
		if !free && !n.untried() && !moves.revisiting {
			moves.deferMove()
			continue
		}
		if s.reduces(n, &moves, depth) {
			s.searchReduced(n, p, children, i, depth)
		} else {
			s.searchMove(n, p, children, i, depth)
		}
		slot.release()
		if n.cutsOff() {
			s.updateHistory(moves.tried(), hints, depth)
			return
		}
	}
}

// searchMove searches child i, and records in n what it finds. After the first, a child
// gets a null window, and is searched again with the full one only if it beats alpha.
func (s *pvs[P]) searchMove(n *node, p *P, children []P, i, depth int) {
	child, beta, first := &children[i], n.alpha+1, n.untried()
	if first || s.without&Scout != 0 {
		beta = n.beta
	}
	s.cutNode = n.allNode || !first
	value := s.childValue(p, child, depth, n.alpha, beta)
	if beta <= value && value < n.beta {
		s.recorder.research()
		value = s.childValue(p, child, depth, n.alpha, n.beta)
	}
	n.best = max(n.best, value)
	if value >= n.beta {
		n.alpha, n.move = value, i
		s.recorder.cutoff(first)
	} else if value > n.alpha {
		n.alpha, n.move = value, i
		s.updatePV(i)
	}
}

// childValue searches child in its parent's window, for its parent's mover.
func (s *pvs[P]) childValue(parent, child *P, depth int, alpha, beta game.Value) game.Value {
	if s.turnPasses(parent, child) {
		return -s.value(child, depth-1, -beta, -alpha)
	}
	s.cutNode = !s.cutNode
	return s.value(child, depth-1, alpha, beta)
}
