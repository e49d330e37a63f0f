package search

import (
	"context"
	"time"
)

// How a [treeSample] shares the nodes of a ply among its threads.

// expandInTurn expands nodes in order until end, and returns what lies below the first so many.
// Where exact answers prove too slow for that, the rest get selective ones in a further grace.
func (s *treeSample[P]) expandInTurn(nodes []sampleNode[P], end time.Time, grace time.Duration) []expansion[P] {
	expansions, ply := make([]expansion[P], len(nodes)), nodes[0].ply
	depth := s.depth - ply
	if s.searching { // these give the pace, which another thread on the same core would slow
		return expansions[:s.inTurn(1, minExpanded, len(nodes), end, func(w *sampleWorker[P], i int) { expansions[i] = w.searchSmall(s.ctx, &nodes[i], depth) })]
	}
	// No node that was begun is dropped, since the slow ones are the large ones.
	least := minExpanded
	if float64(ply) < s.exactPlies {
		least = max(least, s.expandExactly(nodes, expansions, end, grace))
		end = end.Add(grace)
	}
	s.setPly(ply, false)
	return expansions[:s.inTurn(len(s.workers), least, len(nodes), end, func(w *sampleWorker[P], i int) {
		if !expansions[i].expanded() {
			expansions[i] = w.expand(s.ctx, &nodes[i], depth)
		}
	})]
}

// expandExactly returns how many nodes it began. One that outlasts the grace is left unexpanded.
func (s *treeSample[P]) expandExactly(nodes []sampleNode[P], expansions []expansion[P], end time.Time, grace time.Duration) (begun int) {
	ctx, cancel := context.WithDeadline(s.ctx, end.Add(grace))
	defer cancel()
	ply := nodes[0].ply
	s.setPly(ply, true)
	if len(nodes) > minExpanded {
		begun = s.inTurn(len(s.workers), minExpanded, len(nodes), end, func(w *sampleWorker[P], i int) { expansions[i] = w.expand(ctx, &nodes[i], s.depth-ply) })
	} else {
		for ; begun < len(nodes); begun++ { // there are too few to share out, so all threads race through each
			expansions[begun], _ = race(&s.pool, len(s.workers), func(thread int) (expansion[P], error) {
				return s.workers[thread].expand(ctx, &nodes[begun], s.depth-ply), nil
			})
		}
	}
	var exact, all float64
	for i, at := range nodes {
		all += at.predicted
		if expansions[i].expanded() {
			exact += at.predicted
		}
	}
	if exact < all {
		s.exactPlies = float64(ply) + exact/all
	}
	return begun
}

// inTurn hands out the numbers below n in order until end, but no fewer than least of them.
// It returns how many were done.
func (s *treeSample[P]) inTurn(threads, least, n int, end time.Time, do func(w *sampleWorker[P], i int)) int {
	more := func(begun int) bool { return begun < least || time.Now().Before(end) }
	return s.pool.forEachWhile(threads, n, more, func(thread, i int) { do(&s.workers[thread], i) })
}
