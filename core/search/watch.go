package search

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// pollInterval is the nodes between looks at the context: well under a
// millisecond, and too seldom to show in a profile.
const pollInterval = 2048

// errOvertaken ends the walk of a thread whose result is no longer wanted.
var errOvertaken = errors.New("another thread finished first")

// watch tells a walk when to stop. It polls, which needs no goroutine and no
// allocation.
type watch struct {
	ctx       context.Context
	next      uint64 // the node count at which to look again
	budget    *budget
	spent     uint64 // the node count when the budget was last charged
	err       error
	overtaken *atomic.Bool // set when another thread has finished or panicked; nil on one thread
}

func (w *watch) start(ctx context.Context) {
	w.ctx, w.budget, w.spent, w.err = ctx, budgetOf(ctx), 0, nil
	w.next = min(pollInterval, w.charge(0))
}

// charge brings the budget up to a node count, and returns what is left of it.
func (w *watch) charge(nodes uint64) uint64 {
	left := w.budget.spend(nodes - w.spent)
	w.spent = nodes
	return left
}

// poll returns the reason to stop, if there is one. It then leaves next as it is,
// so that every later node polls too, and stops.
func (w *watch) poll(nodes uint64) error {
	left := w.charge(nodes)
	if w.err == nil {
		w.err = expired(w.ctx)
	}
	if w.err == nil && w.overtaken != nil && w.overtaken.Load() {
		w.err = errOvertaken
	}
	if w.err == nil {
		w.next = nodes + min(pollInterval, left)
	}
	return w.err
}

// stop ends the walk for a reason of its own.
func (w *watch) stop(err error) { w.err, w.next = err, 0 }

// expired is ctx.Err, but reads the clock itself: with every core searching,
// the context's timer can fire tens of milliseconds late. It also looks at the budget.
func expired(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	if budgetOf(ctx).spend(0) == 0 {
		return errOutOfNodes
	}
	return ctx.Err()
}
