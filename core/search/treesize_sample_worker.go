package search

import (
	"context"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// sampleWorker is one thread of a [treeSample]. It looks below a node, and changes nothing but its own searches.
type sampleWorker[P any] struct {
	root    []P
	counter alphaBeta[P]
	pvs     *pvs[P]
	path    []P // scratch
}

// expansion is what lies just below a node.
type expansion[P any] struct {
	Counts
	heuristic bool
	next      []sampleNode[P]
}

func (f expansion[P]) expanded() bool { return f.Nodes > 0 }

// enter begins a search at a node.
func (w *sampleWorker[P]) enter(ctx context.Context, searcher *worker[P], at *sampleNode[P]) *P {
	w.path = append(w.path[:0], at.position)
	if searcher.drawer != nil {
		for above := at.parent; above != nil; above = above.parent {
			w.path = append(w.path, above.position)
		}
		slices.Reverse(w.path)
		w.path = slices.Insert(w.path, 0, w.root[:len(w.root)-1]...)
	}
	p := searcher.begin(ctx, w.path)
	searcher.ply = at.ply
	return p
}

func (w *sampleWorker[P]) search(ctx context.Context, at *sampleNode[P], depth int) Counts {
	w.counter.value(w.enter(ctx, &w.counter.worker, at), depth, at.alpha, at.beta)
	return w.counter.Counts
}

// searchSmall searches a node for real.
func (w *sampleWorker[P]) searchSmall(ctx context.Context, at *sampleNode[P], depth int) expansion[P] {
	counts := w.search(ctx, at, depth)
	return expansion[P]{Counts: counts, heuristic: w.counter.evaluations > 0}
}

// expand takes the moves of a node in the game's order, as alpha-beta does, but asks pvs for their values.
// It finds nothing if it is stopped.
func (w *sampleWorker[P]) expand(ctx context.Context, at *sampleNode[P], depth int) (f expansion[P]) {
	p := w.enter(ctx, &w.pvs.worker, at)
	children := w.pvs.expand(p)
	f.Nodes, f.Expanded = 1, uint64(min(len(children), 1))
	n := node{alpha: at.alpha, beta: at.beta, best: at.alpha}
	for move := 0; move < len(children) && !n.cutsOff(); move++ {
		child, alpha := w.childOf(at, &children[move], n.alpha), n.alpha
		w.pvs.searchMove(&n, p, children, move, depth)
		if w.pvs.limits.err != nil {
			return expansion[P]{}
		}
		if w.pvs.turnPasses(p, &children[move]) && n.cutsOff() || !w.pvs.turnPasses(p, &children[move]) && n.alpha == alpha {
			w.expandAllNode(ctx, &f, child)
		} else {
			f.next = append(f.next, child)
		}
	}
	return f
}

func (w *sampleWorker[P]) childOf(parent *sampleNode[P], child *P, alpha game.Value) sampleNode[P] {
	at := sampleNode[P]{position: *child, parent: parent, ply: parent.ply + 1, alpha: alpha, beta: parent.beta}
	if w.counter.turnPasses(&parent.position, child) {
		at.alpha, at.beta = -at.beta, -at.alpha
	}
	return at
}

// expandAllNode expands a node where no move beats alpha. That needs no search: all are visited, in one window.
func (w *sampleWorker[P]) expandAllNode(ctx context.Context, f *expansion[P], at sampleNode[P]) {
	children := w.counter.expand(w.enter(ctx, &w.counter.worker, &at))
	f.Nodes++
	f.Expanded += uint64(min(len(children), 1))
	for i := range children {
		f.next = append(f.next, w.childOf(&at, &children[i], at.alpha))
	}
}
