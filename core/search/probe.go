package search

import "github.com/plybench/plybench/core/game"

// recall looks a node up, and reports whether that settles it. If not, it may suggest a move.
func (s *pvs[P]) recall(n *choice, key, boardKey uint64, depth int) (m memo, settled bool) {
	settles := func(m memo) bool { return m.settles(s.ply, s.trustedDepth(m, depth), n.alpha, n.beta) }
	var shared bool
	if boardKey != key {
		prefetch(s.table.bucket(key))
		m, shared = s.table.load(boardKey)
		if shared {
			m, n.move = m.onAnyPath(n.alpha), m.move()
		}
		if shared && settles(m) {
			s.observer.probed(true, true)
			return m, true
		}
	}
	m, found := s.table.load(key)
	settled = found && settles(m)
	s.observer.probed(found || shared, settled)
	if settled && boardKey != key {
		s.drawsNeed = unknownPath
	} else if found {
		n.move = m.move()
	}
	return m, settled
}

// adopt returns the value in m as that of the current node. If it rests on an
// evaluation, so does the search that uses it.
func (s *pvs[P]) adopt(m memo) game.Value {
	if m.guessed() {
		s.guesses++
	}
	return m.value(s.ply)
}

// A peek pays only well above the cutoff, and for a moderate number of moves.
const (
	minPeekDepth = 4
	maxPeek      = 64
)

// peek looks in the table, before any child is searched, for one already known to
// be worth beta or more to the parent's mover. It returns the child's index and
// memo, or -1. Programmers of chess call this an enhanced transposition cutoff.
func (s *pvs[P]) peek(children []P, depth int, beta game.Value) (int, memo) {
	if depth < minPeekDepth || len(children) > maxPeek || !s.alternates || s.without&(Table|Peek) != 0 {
		return -1, 0
	}
	// Ask for all the buckets first, so that the waits for memory overlap.
	keys, shared := s.keys[:len(children)], s.boards != nil && beta <= 0
	for i := range keys {
		if shared {
			keys[i] = s.boards.BoardHash(&children[i])
		} else {
			keys[i] = s.hasher.Hash(&children[i])
		}
		prefetch(s.table.bucket(keys[i]))
	}
	for i, key := range keys {
		m, found := s.table.load(key)
		if shared {
			m = m.onAnyPath(-beta)
		}
		if found && m.settles(s.ply, depth-1, -beta, game.Infinity) {
			if !shared {
				s.drawsNeed = unknownPath
			}
			return i, m
		}
	}
	return -1, 0
}
