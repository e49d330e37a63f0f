package clock

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32       = syscall.NewLazyDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter").Addr()
	ticksPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())
)

// query allocates nothing, so that it adds nothing to a sample's allocations.
func query(function uintptr) (n int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&n))) // neither function can fail
	return n
}

// Now returns the time since some fixed moment.
func Now() time.Duration {
	ticks := query(counter)
	seconds, rest := ticks/ticksPerSecond, ticks%ticksPerSecond // apart, or the product would overflow
	return time.Duration(seconds)*time.Second + time.Duration(rest)*time.Second/time.Duration(ticksPerSecond)
}
