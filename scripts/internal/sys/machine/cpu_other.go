//go:build !windows

package machine

import "github.com/shirou/gopsutil/v4/cpu"

func cpuName() string {
	if cpus, err := cpu.Info(); err == nil && len(cpus) > 0 {
		return cpus[0].ModelName
	}
	return ""
}
