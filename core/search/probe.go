package search

import "github.com/plybench/plybench/core/game"

// settles reports whether m makes a search of the current node needless. A
// value inside the window never does, as it would cut the best line short.
func (s *pvs[P]) settles(m memo, depth int, alpha, beta game.Value) bool {
	value, b := m.value(s.ply), m.boundAt(depth)
	settled := b&atLeast != 0 && value >= beta || b&atMost != 0 && value <= alpha
	if settled && m.guessed() {
		s.guesses++
	}
	return settled
}

// A peek pays only well above the cutoff, and for a moderate number of moves.
const (
	minPeekDepth = 4
	maxPeek      = 64
)

// peek looks in the table for a child that cuts, before any is searched. It
// also brings all their slots into the cache together, not one wait at a time.
func (s *pvs[P]) peek(n *choice, children []P, depth int) (cut bool) {
	if depth < minPeekDepth || len(children) > maxPeek || !s.alternates || s.without&(Table|Peek) != 0 {
		return false
	}
	keys := s.keys[:len(children)]
	for i := range keys {
		keys[i] = s.hasher.Hash(&children[i])
		prefetch(s.table.bucket(keys[i]))
	}
	for i, key := range keys {
		if m, found := s.table.load(key); found && s.settles(m, depth-1, -n.beta, game.Infinity) {
			s.Nodes++
			n.best, n.move = -m.value(s.ply), i
			return true
		}
	}
	return false
}
