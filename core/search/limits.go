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

// errStopped ends the search of a thread whose result is no longer wanted.
var errStopped = errors.New("another thread finished first")

// limits tells a search when to stop. It polls, which needs no goroutine and no
// allocation.
type limits struct {
	ctx     context.Context
	next    uint64 // the node count at which to look again
	budget  *budget
	spent   uint64 // the node count when the budget was last charged
	err     error
	stopped *atomic.Bool // set when another thread has finished or panicked; nil on one thread
}

func (l *limits) start(ctx context.Context) {
	l.ctx, l.budget, l.spent, l.err = ctx, budgetOf(ctx), 0, nil
	l.next = min(pollInterval, l.charge(0))
}

// charge brings the budget up to a node count, and returns what is left of it.
func (l *limits) charge(nodes uint64) uint64 {
	left := l.budget.spend(nodes - l.spent)
	l.spent = nodes
	return left
}

// poll returns the reason to stop, if there is one. It then leaves next as it is,
// so that every later node polls too, and stops.
func (l *limits) poll(nodes uint64) error {
	left := l.charge(nodes)
	if l.err == nil {
		l.err = expired(l.ctx)
	}
	if l.err == nil && l.stopped != nil && l.stopped.Load() {
		l.err = errStopped
	}
	if l.err == nil {
		l.next = nodes + min(pollInterval, left)
	}
	return l.err
}

// stop ends the search for a reason of its own.
func (l *limits) stop(err error) { l.err, l.next = err, 0 }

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

// unlessLimit returns err, or nil if it says only that the time or the nodes have run out.
func unlessLimit(err error) error {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errOutOfNodes) {
		return nil
	}
	return err
}
