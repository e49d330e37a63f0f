package search

import "github.com/plybench/plybench/core/game"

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
	keys := s.keys[:len(children)]
	for i := range keys {
		keys[i] = s.hasher.Hash(&children[i])
		prefetch(s.table.bucket(keys[i]))
	}
	for i, key := range keys {
		if m, found := s.table.load(key); found && m.settles(s.ply, depth-1, -beta, game.Infinity) {
			return i, m
		}
	}
	return -1, 0
}
