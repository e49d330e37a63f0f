//go:build unix && !linux

package process

import (
	"os"
	"runtime"
	"syscall"

	ps "github.com/shirou/gopsutil/v4/process"
)

func newGroup() (attr *syscall.SysProcAttr, release func()) {
	return &syscall.SysProcAttr{Setpgid: true}, func() {}
}

// stamp has nowhere to put a second copy of the mark.
func stamp(int, uint64) {}

func marksOf(pid int) []uint64 {
	environment, _ := (&ps.Process{Pid: int32(pid)}).Environ() // it fails for another user's process
	return marksIn(environment)
}

func allPIDs() (pids []int) {
	all, _ := ps.Pids() // there is then nothing to list
	for _, pid := range all {
		pids = append(pids, int(pid))
	}
	return pids
}

// newestPID is not known here.
func newestPID() int { return 0 }

// residentOf returns zeros for a process that has ended. The peak is known only for this process.
func residentOf(pid int) (now, peak int64) {
	if memory, err := (&ps.Process{Pid: int32(pid)}).MemoryInfo(); err == nil {
		now = int64(memory.RSS)
	}
	var usage syscall.Rusage
	if pid == os.Getpid() && syscall.Getrusage(syscall.RUSAGE_SELF, &usage) == nil {
		peak = maxResident(&usage)
	}
	return now, peak
}

func maxResident(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" { // it alone counts in bytes
		return int64(usage.Maxrss)
	}
	return int64(usage.Maxrss) << 10
}
