package process

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// x/sys wraps the first two, but takes their buffers as integers, which go stale if a stack moves.
var (
	kernel32                  = windows.NewLazySystemDLL("kernel32.dll")
	setInformationJobObject   = kernel32.NewProc("SetInformationJobObject")
	queryInformationJobObject = kernel32.NewProc("QueryInformationJobObject")
	getProcessMemoryInfo      = kernel32.NewProc("K32GetProcessMemoryInfo")
)

// memoryCounters is PROCESS_MEMORY_COUNTERS. gopsutil reads it too, but drops the peak.
type memoryCounters struct {
	size, pageFaults           uint32
	peakWorkingSet, workingSet uintptr
	_                          [6]uintptr
}

// residentOf returns zeros for a process that is gone.
func residentOf(pid int) (now, peak int64) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return 0, 0
	}
	defer windows.CloseHandle(process) //nolint:errcheck // it was only read
	return workingSet(process)
}

func workingSet(process windows.Handle) (now, peak int64) {
	var counters memoryCounters
	counters.size = uint32(unsafe.Sizeof(counters))
	_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size)) // a failure leaves zeros
	return int64(counters.workingSet), int64(counters.peakWorkingSet)
}
