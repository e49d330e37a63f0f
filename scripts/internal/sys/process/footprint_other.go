//go:build !linux

package process

// footprintOf can only sum the sizes, as this system does not tell which pages are shared.
func footprintOf(pids []int) (total int64) {
	for _, pid := range pids {
		now, _ := residentOf(pid)
		total += now
	}
	return total
}
