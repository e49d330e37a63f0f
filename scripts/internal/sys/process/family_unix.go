//go:build unix

package process

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// markVariable is in the environment of every job, with a number of that job's own.
const markVariable = "PLYBENCH_JOB"

// lineage is what a job's processes are known by. A process is the job's if it is no
// older than the leader, and is in the group, bears the mark, or is the child of one that
// is the job's. The mark finds those that have left the group and lost their parent.
type lineage struct {
	Mark   uint64
	Group  int
	Leader identity
}

// family is the living processes of a job, as far as they have been found.
type family struct {
	lineage
	born map[int]int64 // by process number
}

func (l lineage) family() family {
	f := family{l, map[int]int64{}}
	if l.Leader.PID != 0 {
		f.born[l.Leader.PID] = l.Leader.Born
	}
	return f
}

// update drops the members that are not among entries, and takes in the new ones.
func (f family) update(entries []*entry) {
	// The dropping comes first: a member's number may by now be that of a stranger with children.
	maps.DeleteFunc(f.born, func(pid int, born int64) bool {
		return !slices.ContainsFunc(entries, func(e *entry) bool { return e.identity == identity{pid, born} })
	})
	for grown := true; grown; { // a child may be listed before its parent
		grown = false
		for _, e := range entries {
			if e.Born < f.Leader.Born {
				continue
			}
			if _, known := f.born[e.PID]; !known && f.claims(e) {
				f.born[e.PID], grown = e.Born, true
			}
		}
	}
}

func (f family) claims(e *entry) bool {
	if born, known := f.born[e.parent]; known && born <= e.Born {
		return true
	}
	return f.Group != 0 && e.group == f.Group || slices.Contains(e.marks(), f.Mark)
}

func isAlive(id identity) bool {
	e, alive := inspect(id.PID)
	return alive && e.Born == id.Born
}

// pids lists the members from the oldest.
func (f family) pids() []int {
	return slices.SortedFunc(maps.Keys(f.born), func(a, b int) int { return cmp.Or(cmp.Compare(f.born[a], f.born[b]), cmp.Compare(a, b)) })
}

// signal returns how many members it reached. Parents come first, or a script would go on
// to its next line when its child was killed.
func (f family) signal(sig syscall.Signal) (reached int) {
	for _, pid := range f.pids() {
		// On Linux this holds on to the process, so the one that is checked is the one signalled.
		process, err := os.FindProcess(pid)
		if err != nil {
			continue
		}
		if isAlive(identity{pid, f.born[pid]}) && process.Signal(sig) == nil {
			reached++
		}
		_ = process.Release() // it cannot fail here
	}
	return reached
}

// patience is how long killed processes are waited for. One that is stuck on a disk may take longer.
const patience = 10 * time.Second

// killAll kills the families and waits for their end. It takes two empty searches in a
// row, since one can miss a process that forks and exits just as it is listed.
func killAll(processes *table, families ...family) {
	for empty, start := 0, time.Now(); empty < 2 && time.Since(start) < patience; {
		entries, reached := processes.current(), 0
		for _, f := range families {
			f.update(entries)
			reached += f.signal(syscall.SIGKILL)
		}
		empty++
		if reached > 0 {
			empty = 0
			time.Sleep(time.Millisecond + time.Since(start)/4)
		}
	}
}

// marksIn returns the marks in an environment.
func marksIn(environment []string) (marks []uint64) {
	for _, setting := range environment {
		if value, found := strings.CutPrefix(setting, markVariable+"="); found {
			mark, _ := strconv.ParseUint(value, 10, 64) // 0 is no job's mark
			marks = append(marks, mark)
		}
	}
	return marks
}
