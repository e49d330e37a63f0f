package search

import "sync/atomic"

// minClaimDepth is the depth below which a subtree is too small to repay the two
// atomic writes that a claim costs.
const minClaimDepth = 6

// claims records which subtrees are being searched right now, so that a thread
// can take another move first and find this one in the table afterwards. The
// idea is Weill's ABDADA. A lost or stale claim costs time, never correctness.
type claims [1 << 12]atomic.Uint64

// claim is one thread's entry in claims. The zero claim holds nothing.
type claim struct {
	slot *atomic.Uint64
	key  uint64
}

// claim marks child as being searched. It reports false if another thread has it already.
func (s *pvs[P]) claim(child *P, depth int) (c claim, free bool) {
	if s.claims == nil || depth < minClaimDepth {
		return claim{}, true
	}
	return s.claims.take(s.hasher.Hash(child))
}

func (c *claims) take(key uint64) (claim, bool) {
	slot := &c[key%uint64(len(c))]
	previous := slot.Swap(key)
	if previous == key {
		return claim{}, false
	}
	return claim{slot, key}, true
}

func (c claim) release() {
	if c.slot != nil {
		c.slot.CompareAndSwap(c.key, 0)
	}
}
