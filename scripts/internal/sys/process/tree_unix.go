//go:build unix

package process

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"
)

// tree is a job's processes, as the supervisor holds them.
type tree struct {
	family
	keeper       *keeper
	leader       *os.Process
	updatedAt    time.Time
	releaseGroup func()
}

// newTree readies cmd, and tells the guard of it before there is anything to guard.
func (k *keeper) newTree(cmd *exec.Cmd) (*tree, error) {
	t := &tree{keeper: k}
	t.Mark, t.Leader.Born = 1<<62|rand.Uint64()>>2, k.guard.Born
	// In a group of its own, a Ctrl-C at the terminal does not reach the job.
	cmd.SysProcAttr, t.releaseGroup = newGroup()
	t.Group = cmd.SysProcAttr.Pgid
	cmd.Env = append(cmd.Env, markVariable+"="+strconv.FormatUint(t.Mark, 10))
	k.tell(order{Watch: &t.lineage})
	return t, nil
}

func (t *tree) start(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	t.leader = cmd.Process
	stamp(t.leader.Pid, t.Mark)
	if t.Group == 0 {
		t.Group = t.leader.Pid
	}
	leader, _ := inspect(t.leader.Pid) // it may have exited already
	t.Leader = identity{t.leader.Pid, max(t.Leader.Born, leader.Born)}
	t.family, t.updatedAt = t.lineage.family(), time.Now()
	t.keeper.tell(order{Watch: &t.lineage})
	return nil
}

func (t *tree) pids() []int {
	if entries, listedAt := t.keeper.processes.recent(); listedAt.After(t.updatedAt) {
		t.update(entries)
		t.updatedAt = listedAt
	}
	return t.family.pids()
}

func (t *tree) kill() {
	killAll(&t.keeper.processes, t.family)
	// These two are for a system that will not list its processes. Each fails if none is left.
	_ = t.leader.Kill()
	_ = syscall.Kill(-t.Group, syscall.SIGKILL)
}

// peakAtExit returns the kernel's own figure, which catches a peak between polls. It
// starts from the size of the parent, so it counts only where it is above that.
func (*tree) peakAtExit(state *os.ProcessState) int64 {
	if state == nil {
		return 0
	}
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && maxResident(usage) > OwnResident()+1<<20 {
		return maxResident(usage)
	}
	return 0
}

func (t *tree) release() {
	t.keeper.tell(order{Forget: t.Mark})
	t.releaseGroup()
}

// wasSignalled reports whether a process ended by a signal that comes from people and
// schedulers, unlike the SIGSEGV or SIGABRT of a crash.
func wasSignalled(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	sig := syscall.Signal(state.ExitCode() - 128) // as shells, launchers and Java pass a signal on
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		sig = status.Signal()
	}
	return slices.Contains([]syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}, sig)
}

func notifyContinued(c chan<- os.Signal) { signal.Notify(c, syscall.SIGCONT) }
