package process

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// newGroup returns the attributes that start a program in a new process group, and a
// function to call when the job is over.
//
// The group is founded by a process that is killed at once. Were the program to lead it,
// it could not call setsid, and the setsid command would fork and exit without waiting.
func newGroup() (attr *syscall.SysProcAttr, release func()) {
	// Pdeathsig serves if the guard is killed together with this process.
	attr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	job, err := Self(GuardCommand)
	founder := &exec.Cmd{Path: job.Path, Args: job.Args, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	if err == nil {
		err = founder.Start()
	}
	if err != nil {
		return attr, func() {}
	}
	// Its end is awaited, so as not to slow the program's start, but it is not reaped. Until
	// it is, its group lasts, and no stranger can be given the group's number.
	_ = founder.Process.Kill()
	_ = unix.Waitid(unix.P_PID, founder.Process.Pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil)
	attr.Pgid = founder.Process.Pid
	return attr, func() { _ = founder.Wait() }
}

// stamp gives a process a second copy of its mark, for descendants that clear their
// environment. Linux ignores the limit on file locks, but hands it down like any other.
func stamp(pid int, mark uint64) {
	_ = unix.Prlimit(pid, unix.RLIMIT_LOCKS, &unix.Rlimit{Cur: mark, Max: unix.RLIM_INFINITY}, nil) // the first copy remains
}

func marksOf(pid int) []uint64 {
	var locks unix.Rlimit
	p, err := procfs.NewProc(pid)
	if err != nil {
		return nil
	}
	// Both fail for another user's process.
	environment, _ := p.Environ()
	_ = unix.Prlimit(pid, unix.RLIMIT_LOCKS, nil, &locks)
	return append(marksIn(environment), locks.Cur)
}

func allPIDs() (pids []int) {
	all, _ := procfs.AllProcs() // without /proc there is nothing to list
	for _, p := range all {
		pids = append(pids, p.PID)
	}
	return pids
}

// newestPID returns the number that was given out last, or 0.
func newestPID() int {
	load, _ := os.ReadFile("/proc/loadavg")
	pid, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	return pid
}

func statOf(pid int) (procfs.ProcStat, error) {
	p, err := procfs.NewProc(pid)
	if err != nil {
		return procfs.ProcStat{}, err
	}
	return p.Stat()
}

func inspect(pid int) (e entry, alive bool) {
	stat, err := statOf(pid)
	// A process whose first thread has ended shows as a zombie while the others run on.
	ended := (stat.State == "Z" || stat.State == "X") && stat.NumThreads <= 1
	return entry{identity: identity{pid, int64(stat.Starttime)}, parent: stat.PPID, group: stat.PGRP}, err == nil && !ended
}

func isSuspended(pid int) bool {
	stat, err := statOf(pid)
	return err == nil && stat.State == "T"
}

// residentOf returns zeros for a process that has ended. It is called at every poll, so
// it picks its two lines out of the file, where procfs would parse all sixty.
func residentOf(pid int) (now, peak int64) {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	size := func(label string) int64 {
		_, rest, _ := bytes.Cut(status, []byte(label))
		digits, _, _ := bytes.Cut(rest, []byte(" kB"))
		kibibytes, _ := strconv.ParseInt(string(bytes.TrimSpace(digits)), 10, 64)
		return kibibytes << 10
	}
	return size("\nVmRSS:"), size("\nVmHWM:")
}

func maxResident(usage *syscall.Rusage) int64 { return int64(usage.Maxrss) << 10 } //nolint:unconvert // 32 bits on some systems

// footprintOf sums the proportional set sizes, in which a page that n processes share
// counts as one nth in each.
func footprintOf(pids []int) (total int64) {
	pids = slices.DeleteFunc(slices.Clone(pids), borrowsMemory)
	shares, before := make([]int64, len(pids)), make([]int64, len(pids))
	for i, pid := range pids {
		before[i], _ = residentOf(pid)
		shares[i] = before[i] // if the kernel will not tell more
		if p, err := procfs.NewProc(pid); err == nil {
			if rollup, err := p.ProcSMapsRollup(); err == nil {
				shares[i] = int64(rollup.Pss)
			}
		}
	}
	// What a process has let go of meanwhile may have been counted again in the shares of the others.
	for i, pid := range pids {
		after, _ := residentOf(pid)
		total += max(0, shares[i]-max(0, before[i]-after))
	}
	return total
}

// borrowsMemory reports whether a process is between vfork and exec, when all of its
// parent's memory shows as its own.
func borrowsMemory(pid int) bool {
	const compareMemory = 1 // KCMP_VM
	stat, err := statOf(pid)
	if err != nil {
		return false
	}
	order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(pid), uintptr(stat.PPID), compareMemory, 0, 0, 0)
	return errno == 0 && order == 0
}
