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
	err       error
	overtaken *atomic.Bool // set when another thread has finished or panicked; nil on one thread
}

func (w *watch) start(ctx context.Context) { w.ctx, w.next, w.err = ctx, pollInterval, nil }

// poll returns the reason to stop, if there is one. It then leaves next as it is,
// so that every later node polls too, and stops.
func (w *watch) poll(nodes uint64) error {
	if w.err == nil {
		w.err = expired(w.ctx)
	}
	if w.err == nil && w.overtaken != nil && w.overtaken.Load() {
		w.err = errOvertaken
	}
	if w.err == nil {
		w.next = nodes + pollInterval
	}
	return w.err
}

// stop ends the walk for a reason of its own.
func (w *watch) stop(err error) { w.err, w.next = err, 0 }

// expired is ctx.Err, but reads the clock itself: with every core searching,
// the context's timer can fire tens of milliseconds late.
func expired(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}
