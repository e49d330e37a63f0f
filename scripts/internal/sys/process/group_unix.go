//go:build unix

package process

import (
	"os"
	"syscall"
)

// detached keeps a Ctrl-C at the terminal from reaching a process.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // it fails if none is left
}
