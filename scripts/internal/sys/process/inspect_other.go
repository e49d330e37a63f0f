//go:build unix && !linux && !darwin

package process

import (
	"errors"
	"slices"

	ps "github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/unix"
)

func inspect(pid int) (e entry, alive bool) {
	p := &ps.Process{Pid: int32(pid)}
	born, errBorn := p.CreateTime()
	parent, errParent := p.Ppid()
	group, errGroup := unix.Getpgid(pid)
	e = entry{identity: identity{pid, born}, parent: int(parent), group: group}
	return e, errors.Join(errBorn, errParent, errGroup) == nil && !isIn(ps.Zombie, pid)
}

func isSuspended(pid int) bool { return isIn(ps.Stop, pid) }

func isIn(state string, pid int) bool {
	states, _ := (&ps.Process{Pid: int32(pid)}).Status() // it has none once it is gone
	return slices.Contains(states, state)
}
