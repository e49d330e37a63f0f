package search

import "slices"

// sortAbove is the number of moves past which one sort beats repeated picking.
const sortAbove = 64

// queue hands out the ranked moves of one node, best first. Most nodes cut
// early, so it sorts only as far as it is asked.
type queue struct {
	ranks      []ranked
	taken      int  // ranks[:taken] have been handed out
	postponed  int  // ranks[:postponed] were put off, and are handed out again at the end
	revisiting bool // only the postponed moves are left
}

// newQueue queues every move but the one already searched, which may be noMove.
func newQueue(ranks []ranked, searched int) queue {
	if last := len(ranks) - 1; searched != noMove {
		ranks[searched], ranks = ranks[last], ranks[:last]
	}
	if len(ranks) > sortAbove {
		slices.Sort(ranks)
		slices.Reverse(ranks)
	}
	return queue{ranks: ranks}
}

// next returns the index of the next child, or false when there is none.
func (q *queue) next() (int, bool) {
	if q.taken == len(q.ranks) {
		if q.postponed == 0 {
			return 0, false
		}
		q.ranks, q.taken, q.postponed, q.revisiting = q.ranks[:q.postponed], 0, 0, true
	}
	rest := q.ranks[q.taken:]
	if len(q.ranks) <= sortAbove {
		// Bring the best of the rest to the front. Using max and min, and no
		// test, leaves the processor no branch to mispredict.
		best := rest[0]
		for i := 1; i < len(rest); i++ {
			best, rest[i] = max(best, rest[i]), min(best, rest[i])
		}
		rest[0] = best
	}
	q.taken++
	return rest[0].index(), true
}

// postpone puts the move just handed out behind all the others.
func (q *queue) postpone() {
	q.ranks[q.postponed], q.ranks[q.taken-1] = q.ranks[q.taken-1], q.ranks[q.postponed]
	q.postponed++
}

// tried returns the moves handed out so far and not postponed, the latest last.
func (q *queue) tried() []ranked { return q.ranks[q.postponed:q.taken] }
