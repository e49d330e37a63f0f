package search

import (
	"cmp"
	"sync/atomic"
)

// sharedState is what the threads of a search with a transposition table have in common. They all
// search the same root, and divide the work through it.
type sharedState struct {
	table *table     // nil without one
	busy  *busyTable // nil on one thread
	pool  threadPool
}

func (s *sharedState) init(o Options) {
	if o.Without&Table == 0 {
		s.table = o.Store.lend(cmp.Or(o.TableBytes, DefaultTableBytes), o.Threads > 1)
	}
	if o.Threads > 1 {
		s.busy = new(busyTable)
	}
}

// Warm implements [Warmer].
func (s *sharedState) Warm() {
	if s.table != nil {
		s.table.prefault()
	}
}

// minBusyDepth is the depth below which a subtree is too small to repay the two
// atomic writes that it takes to mark it busy.
const minBusyDepth = 6

// busyTable records which subtrees are being searched right now, so that a thread
// can take another move first and find this one in the table afterwards. The
// idea is Weill's ABDADA. A lost or stale key costs time, never correctness.
type busyTable [1 << 12]atomic.Uint64

// busySlot is one thread's hold on a slot of a busyTable. The zero value holds nothing.
type busySlot struct {
	slot *atomic.Uint64
	key  uint64
}

// acquire marks child as being searched. It reports false if another thread has it already.
func (s *pvs[P]) acquire(child *P, depth int) (slot busySlot, free bool) {
	if s.busy == nil || depth < minBusyDepth {
		return busySlot{}, true
	}
	return s.busy.acquire(s.hasher.Hash(child))
}

func (t *busyTable) acquire(key uint64) (busySlot, bool) {
	slot := &t[key%uint64(len(t))]
	previous := slot.Swap(key)
	if previous == key {
		return busySlot{}, false
	}
	return busySlot{slot, key}, true
}

func (b busySlot) release() {
	if b.slot != nil {
		b.slot.CompareAndSwap(b.key, 0)
	}
}
