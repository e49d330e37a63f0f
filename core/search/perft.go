package search

import (
	"context"
	"fmt"

	"github.com/plybench/plybench/core/game"
)

// Perft counts the sequences of exactly depth plies from p, on the given number
// of threads. It ignores draws by the path.
func Perft[P any](ctx context.Context, g game.Game[P], p P, depth, threads int) (uint64, error) {
	if err := checkDepth(depth); err != nil {
		return 0, err
	}
	if threads < 1 || threads > MaxThreads {
		return 0, fmt.Errorf("threads must be from 1 to %d, not %d", MaxThreads, threads)
	}
	// Go down breadth first until there are enough subtrees to share among the threads.
	level := []P{p}
	for ; threads > 1 && depth > 1 && len(level) < tasksPerThread*threads; depth-- {
		var next []P
		for i := range level {
			next = g.Successors(next, &level[i])
		}
		level = next
	}

	workers, pool := make([]perft[P], threads), new(threadPool)
	for i := range workers {
		workers[i].game, workers[i].stack = g, make([]P, 0, stackReserve)
		workers[i].counter, _ = g.(game.Counter[P])
		workers[i].limits.stopped = &pool.stop
		workers[i].limits.start(ctx)
	}
	pool.forEach(threads, len(level), func(thread, i int) { workers[thread].count(&level[i], depth) })
	var leaves uint64
	for i := range workers {
		if err := workers[i].limits.err; err != nil {
			return 0, err
		}
		leaves += workers[i].leaves
	}
	return leaves, nil
}

type perft[P any] struct {
	game     game.Game[P]
	counter  game.Counter[P] // nil if the game is not one
	stack    []P
	leaves   uint64
	expanded uint64
	limits   limits
	_        [cacheLine]byte // keeps the next thread's counters off this cache line
}

// count adds to w.leaves the sequences of depth plies from p.
func (w *perft[P]) count(p *P, depth int) {
	if depth == 0 {
		w.leaves++
		return
	}
	w.expanded++
	if w.expanded >= w.limits.next {
		if err := w.limits.poll(w.expanded); err != nil {
			return
		}
	}
	held := len(w.stack)
	w.stack = w.game.Successors(w.stack, p)
	switch children := w.stack[held:]; {
	case depth == 1:
		w.leaves += uint64(len(children))
	case depth == 2 && w.counter != nil:
		w.leaves += w.counter.Count(children)
	default:
		for i := range children {
			w.count(&children[i], depth-1)
		}
	}
	w.stack = w.stack[:held]
}
