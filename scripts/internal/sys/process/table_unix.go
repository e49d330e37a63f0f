//go:build unix

package process

import (
	"sync"
	"time"
)

// identity tells a process from a later one with the same number.
type identity struct {
	PID int
	// Born is when it started, in the system's own units.
	Born int64
}

// entry is a process as it was when first seen.
type entry struct {
	identity
	parent, group int
	// marks returns those that it has inherited from a job.
	marks func() []uint64
}

// table lists the machine's processes for all jobs. It reads each process only once.
type table struct {
	mu       sync.Mutex
	known    map[int]*entry
	entries  []*entry
	listedAt time.Time
	newest   int
}

const (
	// listEvery is how often new descendants are looked for. A server has thousands of
	// processes, so each adds listPerProcess.
	listEvery      = 45 * time.Millisecond
	listPerProcess = 50 * time.Microsecond
	// listWhenQuiet serves instead while the system says that no process has started.
	listWhenQuiet = 500 * time.Millisecond
	// forgetAfter is too short for the system to run through its process numbers, so a
	// number that is in two lists in a row is taken for one process.
	forgetAfter = 3 * time.Second
)

// recent returns a list that may be a little old, and when it was made.
func (t *table) recent() ([]*entry, time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	age := time.Since(t.listedAt)
	if age < listEvery+time.Duration(len(t.entries))*listPerProcess {
		return t.entries, t.listedAt
	}
	if quiet := t.newest != 0 && t.newest == newestPID(); !quiet || age > listWhenQuiet {
		t.refresh()
	}
	return t.entries, t.listedAt
}

// current returns a new list.
func (t *table) current() []*entry {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.refresh()
	return t.entries
}

func (t *table) refresh() {
	if time.Since(t.listedAt) > forgetAfter {
		t.known = nil
	}
	t.listedAt, t.newest = time.Now(), newestPID()
	pids := allPIDs()
	known, entries := make(map[int]*entry, len(pids)), make([]*entry, 0, len(pids))
	for _, pid := range pids {
		e := t.known[pid]
		if e == nil {
			found, alive := inspect(pid)
			if !alive {
				continue
			}
			found.marks = sync.OnceValue(func() []uint64 { return marksOf(pid) })
			e = &found
		}
		known[pid], entries = e, append(entries, e)
	}
	t.known, t.entries = known, entries
}
