package search

import "github.com/plybench/plybench/core/game"

// probe looks a node up in the transposition table, and reports whether the entry gives a cutoff.
// If not, it may leave a hash move in n. Where the two keys differ, see repetition.go.
func (s *pvs[P]) probe(n *node, key, boardKey uint64, depth int) (e entry, cutoff bool) {
	givesCutoff := func(e entry) bool { return e.givesCutoff(s.ply, s.trustedDepth(e, depth), n.alpha, n.beta) }
	var shared bool
	if boardKey != key {
		prefetch(s.table.bucket(key))
		e, shared = s.table.probe(boardKey)
		if shared {
			e, n.move = e.onAnyPath(n.alpha), e.move()
		}
		if shared && givesCutoff(e) {
			s.recorder.probed(true, true)
			return e, true
		}
	}
	e, found := s.table.probe(key)
	cutoff = found && givesCutoff(e)
	s.recorder.probed(found || shared, cutoff)
	if cutoff && boardKey != key {
		s.drawDependency = unknownPath
	} else if found {
		n.move = e.move()
	}
	return e, cutoff
}

// tableValue returns the value in e as that of the current node. If it rests on an
// evaluation, so does the search that uses it.
func (s *pvs[P]) tableValue(e entry) game.Value {
	if e.heuristic() {
		s.evaluations++
	}
	return e.value(s.ply)
}

// An enhanced transposition cutoff (ETC) pays only well above the horizon, and for a moderate number of moves.
const (
	minETCDepth = 4
	maxETCMoves = 64
)

// transpositionCutoff tries for an enhanced transposition cutoff. Before any child is searched, it probes the
// table for one whose entry makes the parent fail high. It returns the child's index and entry, or -1.
func (s *pvs[P]) transpositionCutoff(n *node, children []P, depth int) (int, entry) {
	beta := n.beta
	if depth < minETCDepth || len(children) > maxETCMoves || !s.alternates || s.without&(Table|ETC) != 0 {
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
	if n.allNode { // each child will soon look for itself
		return -1, 0
	}
	for i, key := range keys {
		e, found := s.table.probe(key)
		if shared {
			e = e.onAnyPath(-beta)
		}
		if found && e.givesCutoff(s.ply, depth-1, -beta, game.Infinity) {
			if !shared {
				s.drawDependency = unknownPath
			}
			return i, e
		}
	}
	return -1, 0
}
