package search

import "slices"

// sortAbove is the number of moves past which one sort beats repeated picking.
const sortAbove = 64

// movePicker hands out the scored moves of one node, best first. Most nodes cut off
// early, so it sorts only as far as it is asked.
type movePicker struct {
	scored     []scoredMove
	taken      int  // scored[:taken] have been handed out
	deferred   int  // scored[:deferred] were busy on another thread, and are handed out again at the end
	revisiting bool // only the deferred moves are left
}

// newMovePicker takes every move but the one already searched, which may be noMove.
func newMovePicker(scored []scoredMove, searched int) movePicker {
	if last := len(scored) - 1; searched != noMove {
		scored[searched], scored = scored[last], scored[:last]
	}
	if len(scored) > sortAbove {
		slices.Sort(scored)
		slices.Reverse(scored)
	}
	return movePicker{scored: scored}
}

// next returns the index of the next child, or false when there is none.
func (m *movePicker) next() (int, bool) {
	if m.taken == len(m.scored) {
		if m.deferred == 0 {
			return 0, false
		}
		m.scored, m.taken, m.deferred, m.revisiting = m.scored[:m.deferred], 0, 0, true
	}
	rest := m.scored[m.taken:]
	if len(m.scored) <= sortAbove {
		// Bring the best of the rest to the front. Using max and min, and no
		// test, leaves the processor no branch to mispredict.
		best := rest[0]
		for i := 1; i < len(rest); i++ {
			best, rest[i] = max(best, rest[i]), min(best, rest[i])
		}
		rest[0] = best
	}
	m.taken++
	return rest[0].index(), true
}

// deferMove puts the move just handed out behind all the others.
func (m *movePicker) deferMove() {
	m.scored[m.deferred], m.scored[m.taken-1] = m.scored[m.taken-1], m.scored[m.deferred]
	m.deferred++
}

// tried returns the moves handed out so far and not deferred, the latest last.
func (m *movePicker) tried() []scoredMove { return m.scored[m.deferred:m.taken] }
