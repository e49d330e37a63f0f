package search

import (
	"math/bits"
	"sync/atomic"

	"github.com/plybench/plybench/core/game"
)

// DefaultTableBytes is the size of a transposition table unless another is asked for.
const DefaultTableBytes = 64 << 20

const (
	cacheLine   = 64
	bucketBytes = cacheLine
)

// slot holds an entry and its key. Storing their XOR lets threads share the table
// without locks: halves from two different writes match no key.
type slot struct{ check, entry uint64 } // check is key ^ entry

// bucket is the slots that a key may use. It fills one cache line.
type bucket [bucketBytes / 16]slot

// table is a transposition table.
type table struct {
	buckets    []bucket
	generation uint64 // counts the searches; the slots of earlier ones are the first to be replaced
	oldest     uint64 // slots of any earlier generation are empty
	offset     uint64 // added to the index of every bucket; see clear
	shared     bool   // between threads
	prefaulted bool
}

func newTable(bytes int64, shared bool) *table {
	t := &table{buckets: make([]bucket, bytes/bucketBytes), shared: shared}
	preferHugePages(t.buckets)
	return t
}

// TableStore keeps a transposition table for searchers that are used one after another,
// never at once, so that each need not pay for a new one. Its zero value is ready for use.
type TableStore struct {
	kept *table
	pool any // the tree of "mcts", for some type of position
}

// Empty makes the table forget all that [Options.KeepTable] has kept, as for a new game.
func (s *TableStore) Empty() {
	if s.kept != nil {
		s.kept.clear()
	}
}

// lend returns the table that s keeps, first replacing it unless it has this size and sharing.
// A nil store keeps nothing, and returns a new table each time.
func (s *TableStore) lend(bytes int64, shared bool) *table {
	if s == nil {
		return newTable(bytes, shared)
	}
	if s.kept == nil || int64(len(s.kept.buckets)) != bytes/bucketBytes || s.kept.shared != shared {
		s.kept = newTable(bytes, shared)
	}
	return s.kept
}

// prefault has the system map every page now, rather than during a search.
func (t *table) prefault() {
	const page = 4096
	for i := 0; i < len(t.buckets) && !t.prefaulted; i += page / bucketBytes {
		t.buckets[i][0].check = 0
	}
	t.prefaulted = true
}

// clear forgets everything, by starting a new generation rather than clearing memory.
//
// It also moves every key to another bucket. Otherwise a benchmark that repeats a
// search would find its buckets still in the processor's cache, and seem too quick.
// All keys move by the same offset, so the same ones collide and node counts repeat.
func (t *table) clear() {
	if t.generation == lastGeneration {
		clear(t.buckets)
		t.generation = 0
	}
	t.generation++
	t.oldest = t.generation
	t.offset = game.Mix(t.generation) % uint64(len(t.buckets))
}

// newSearch starts a new generation, in which what the earlier ones stored can still be found.
func (t *table) newSearch() {
	if t.generation == 0 || t.generation == lastGeneration {
		t.clear()
		return
	}
	t.generation++
}

func (t *table) bucket(key uint64) *bucket {
	n := uint64(len(t.buckets))
	i, _ := bits.Mul64(key, n) // scales key to below n, without a division
	i += t.offset
	return &t.buckets[min(i, i-n)] // i mod n: if i < n, then i-n underflows and is the larger
}

// probe returns the entry for key, if there is one.
func (t *table) probe(key uint64) (entry, bool) {
	b := t.bucket(key)
	for i := range b {
		e := atomic.LoadUint64(&b[i].entry)
		if atomic.LoadUint64(&b[i].check)^e == key && e>>generationShift >= t.oldest {
			return entry(e), true
		}
	}
	return 0, false
}

// store replaces the entry for key, or else one of an earlier search, or else the shallowest.
func (t *table) store(key uint64, e entry) {
	b := t.bucket(key)
	target, shallowest := &b[0], MaxDepth+1
	for i := range b {
		old := atomic.LoadUint64(&b[i].entry)
		if old>>generationShift != t.generation || atomic.LoadUint64(&b[i].check)^old == key {
			target = &b[i]
			break
		}
		if depth := entry(old).depth(); depth < shallowest {
			target, shallowest = &b[i], depth
		}
	}
	word := uint64(e) | t.generation<<generationShift
	if t.shared {
		atomic.StoreUint64(&target.entry, word)
		atomic.StoreUint64(&target.check, key^word)
	} else {
		*target = slot{key ^ word, word}
	}
}
