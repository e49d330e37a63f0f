//go:build !linux

package process

import (
	"os"
	"runtime"
	"syscall"
)

// Shortcomings says what cannot be enforced on this system, or is empty.
func Shortcomings() string {
	text := "on " + runtime.GOOS + ", resident memory is not measured, and --memory binds only the built-in tree search"
	if runtime.GOOS == "windows" {
		text += "; the children of an --exec program are not stopped with it"
	}
	return text
}

// OwnResident returns the peak resident bytes of this process, or 0 if unknown.
func OwnResident() int64 { return 0 }

func ownGroup() *syscall.SysProcAttr { return detached() }

type meter struct{}

func newMeter(int) *meter                  { return &meter{} }
func (*meter) resident() int64             { return 0 }
func (*meter) peak(*os.ProcessState) int64 { return 0 }
