package search

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/plybench/plybench/core/internal/panics"
)

// threadPool runs the threads of one search. Every goroutine of this package starts here.
type threadPool struct {
	// stop tells the threads to stop, when they next poll their limits.
	stop     atomic.Bool
	panicked atomic.Pointer[threadPanic] // the first, if any
	group    sync.WaitGroup
	begun    atomic.Int64 // the tasks that forEach has handed out
}

// run calls work on each of so many threads, and waits for them all. If one panics
// it stops the others, and panics in turn with a [*threadPanic], since nobody could
// recover a panic in a goroutine of ours.
func (t *threadPool) run(threads int, work func(thread int)) {
	t.stop.Store(false)
	if threads == 1 {
		work(0)
		return
	}
	t.group.Add(threads)
	for thread := range threads {
		go t.runThread(thread, work)
	}
	t.group.Wait()
	first := t.panicked.Swap(nil)
	if first != nil {
		panic(first)
	}
}

func (t *threadPool) runThread(thread int, work func(thread int)) {
	defer t.group.Done()
	defer func() {
		if value := recover(); value != nil {
			t.panicked.CompareAndSwap(nil, &threadPanic{value, panics.Site(), debug.Stack()})
			t.stop.Store(true)
		}
	}()
	work(thread)
}

// race calls search on each of so many threads. It returns the result of the first to finish, which stops the others.
func race[T any](t *threadPool, threads int, search func(thread int) (T, error)) (first T, err error) {
	t.run(threads, func(thread int) {
		if result, e := search(thread); !t.stop.Swap(true) {
			first, err = result, e
		}
	})
	return first, err
}

// forEach calls do for each task, on whichever of the threads is free.
func (t *threadPool) forEach(threads, tasks int, do func(thread, task int)) {
	t.forEachWhile(threads, tasks, func(int) bool { return true }, do)
}

// forEachWhile is [threadPool.forEach], but begins a task only while more, given how many have been
// begun, reports true. It returns how many were done, which are the first so many.
func (t *threadPool) forEachWhile(threads, tasks int, more func(begun int) bool, do func(thread, task int)) int {
	t.begun.Store(0)
	t.run(threads, func(thread int) {
		for !t.stop.Load() && more(int(t.begun.Load())) {
			task := int(t.begun.Add(1)) - 1
			if task >= tasks {
				return
			}
			do(thread, task)
		}
	})
	return min(int(t.begun.Load()), tasks)
}

// threadPanic is a panic that was caught in one thread of a search.
type threadPanic struct {
	value any
	site  string
	stack []byte
}

// Error says what the thread panicked with, and where. If nobody recovers p, this is
// all that is printed of that thread.
func (p *threadPanic) Error() string { return fmt.Sprintf("%v (at %s)", p.value, p.site) }

// Value returns what the thread panicked with.
func (p *threadPanic) Value() any { return p.value }

// Stack returns the thread's stack at the panic, as [debug.Stack] gives it.
func (p *threadPanic) Stack() []byte { return p.stack }

// Unwrap returns the value, if that is an error.
func (p *threadPanic) Unwrap() error {
	err, _ := p.value.(error)
	return err
}
