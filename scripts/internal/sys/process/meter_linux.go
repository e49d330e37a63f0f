package process

import (
	"os"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

// Shortcomings says what cannot be enforced on this system, or is empty.
func Shortcomings() string { return "" }

// OwnResident returns the peak resident bytes of this process, or 0 if unknown.
func OwnResident() int64 {
	_, peak := residentOf(os.Getpid())
	return peak
}

// ownGroup also covers the moment before the guard hears of a new child.
func ownGroup() *syscall.SysProcAttr {
	attr := detached()
	attr.Pdeathsig = syscall.SIGKILL
	return attr
}

// meter follows the resident memory of a process group.
type meter struct {
	group    int
	members  []int
	nextScan time.Time
	highest  int64
}

// scanEvery is how often new members are looked for, which means reading every
// process on the machine.
const scanEvery = 50 * time.Millisecond

func newMeter(leader int) *meter {
	return &meter{group: leader, members: []int{leader}, nextScan: time.Now().Add(scanEvery)}
}

// resident returns the bytes that the group holds now.
func (m *meter) resident() (total int64) {
	if start := time.Now(); start.After(m.nextScan) {
		m.scan()
		m.nextScan = time.Now().Add(max(scanEvery, 50*time.Since(start))) // a busy server has thousands
	}
	for _, pid := range m.members {
		now, peak := residentOf(pid)
		total += now
		m.highest = max(m.highest, peak)
	}
	m.highest = max(m.highest, total)
	return total
}

func (m *meter) scan() {
	all, _ := procfs.AllProcs() // without /proc there is nothing to measure
	m.members = m.members[:0]
	for _, p := range all {
		if group, err := syscall.Getpgid(p.PID); err == nil && group == m.group {
			m.members = append(m.members, p.PID)
		}
	}
}

// peak returns the most that the group held. The kernel's own figure catches a
// peak between polls, but it starts from the size of the parent, so it counts
// only where it is above that.
func (m *meter) peak(state *os.ProcessState) int64 {
	if state == nil {
		return m.highest
	}
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && int64(usage.Maxrss)<<10 > OwnResident()+1<<20 { //nolint:unconvert // 32 bits on some systems
		return max(m.highest, int64(usage.Maxrss)<<10) //nolint:unconvert // likewise
	}
	return m.highest
}

// residentOf returns zeros for a process that has ended.
func residentOf(pid int) (now, peak int64) {
	p, err := procfs.NewProc(pid)
	if err != nil {
		return 0, 0
	}
	status, _ := p.NewStatus()
	return int64(status.VmRSS), int64(status.VmHWM)
}
