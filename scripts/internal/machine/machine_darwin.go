package machine

import "golang.org/x/sys/unix"

func cpuName() string {
	name, _ := unix.Sysctl("machdep.cpu.brand_string") // empty if unknown
	return name
}

func memory() int64 {
	bytes, _ := unix.SysctlUint64("hw.memsize") // zero if unknown
	return int64(bytes)
}
