package process

import (
	"os"
	"syscall"
)

// detached keeps a Ctrl-C at the console from reaching a process.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup ends the leader alone: see [Shortcomings].
func killGroup(leader *os.Process) {
	_ = leader.Kill() // it fails if the process has ended
}
