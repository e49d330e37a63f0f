package process

import "golang.org/x/sys/unix"

// The states of a process, from sys/proc.h. To learn them, gopsutil would run ps.
const (
	stateStopped = 4
	stateZombie  = 5
)

func inspect(pid int) (e entry, alive bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return entry{}, false
	}
	e = entry{identity: identity{pid, info.Proc.P_starttime.Nano()}, parent: int(info.Eproc.Ppid), group: int(info.Eproc.Pgid)}
	return e, info.Proc.P_stat != stateZombie
}

func isSuspended(pid int) bool {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && info.Proc.P_stat == stateStopped
}
