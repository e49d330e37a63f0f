//go:build !linux && !darwin && !windows

package machine

func cpuName() string { return "" }
func memory() int64   { return 0 }
