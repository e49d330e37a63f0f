package search

import (
	"context"
	"slices"
	"time"

	"github.com/plybench/plybench/core/game"
)

// opener is one thread of a [descent]. It looks below a site, and changes nothing but its own searches.
type opener[P any] struct {
	root    []P
	counter alphaBeta[P]
	oracle  *pvs[P]
	path    []P // scratch
}

// find is what lies just below a site.
type find[P any] struct {
	Counts
	seconds float64 // if it was searched
	guessed bool
	next    []site[P]
}

func (f find[P]) opened() bool { return f.Nodes > 0 }

// enter begins a walk at a site.
func (o *opener[P]) enter(ctx context.Context, w *walker[P], at *site[P]) *P {
	o.path = append(o.path[:0], at.position)
	if w.drawer != nil {
		for above := at.parent; above != nil; above = above.parent {
			o.path = append(o.path, above.position)
		}
		slices.Reverse(o.path)
		o.path = slices.Insert(o.path, 0, o.root[:len(o.root)-1]...)
	}
	p := w.begin(ctx, o.path)
	w.ply = at.ply
	return p
}

func (o *opener[P]) search(ctx context.Context, at *site[P], depth int) Counts {
	o.counter.value(o.enter(ctx, &o.counter.walker, at), depth, at.alpha, at.beta)
	return o.counter.Counts
}

// searchSmall searches a site for real.
func (o *opener[P]) searchSmall(ctx context.Context, at *site[P], depth int) find[P] {
	start := time.Now()
	counts := o.search(ctx, at, depth)
	return find[P]{Counts: counts, seconds: time.Since(start).Seconds(), guessed: o.counter.guesses > 0}
}

// open takes the moves of a site in the game's order, as alpha-beta does, but asks the oracle for their values.
// It finds nothing if it is stopped.
func (o *opener[P]) open(ctx context.Context, at *site[P], depth int) (f find[P]) {
	p := o.enter(ctx, &o.oracle.walker, at)
	children := o.oracle.expand(p)
	f.Nodes, f.Expanded = 1, uint64(min(len(children), 1))
	n := choice{alpha: at.alpha, beta: at.beta, best: at.alpha, hopeful: true}
	for move := 0; move < len(children) && !n.cuts(); move++ {
		child, alpha := o.siteOf(at, &children[move], n.alpha), n.alpha
		o.oracle.try(&n, p, children, move, depth)
		if o.oracle.watch.err != nil {
			return find[P]{}
		}
		if o.oracle.turnPasses(p, &children[move]) && n.cuts() || !o.oracle.turnPasses(p, &children[move]) && n.alpha == alpha {
			o.passThrough(ctx, &f, child)
		} else {
			f.next = append(f.next, child)
		}
	}
	return f
}

func (o *opener[P]) siteOf(parent *site[P], child *P, alpha game.Value) site[P] {
	at := site[P]{position: *child, parent: parent, ply: parent.ply + 1, alpha: alpha, beta: parent.beta}
	if o.counter.turnPasses(&parent.position, child) {
		at.alpha, at.beta = -at.beta, -at.alpha
	}
	return at
}

// passThrough opens a site where no move beats alpha. That needs no oracle: all are visited, in one window.
func (o *opener[P]) passThrough(ctx context.Context, f *find[P], at site[P]) {
	children := o.counter.expand(o.enter(ctx, &o.counter.walker, &at))
	f.Nodes++
	f.Expanded += uint64(min(len(children), 1))
	for i := range children {
		f.next = append(f.next, o.siteOf(&at, &children[i], at.alpha))
	}
}
