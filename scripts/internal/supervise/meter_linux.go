package supervise

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"time"
)

// Shortcomings says what cannot be enforced on this system, or is empty.
func Shortcomings() string { return "" }

// OwnResident returns the peak resident bytes of this process, or 0 if unknown.
func OwnResident() int64 {
	_, peak := residentOf("self")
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
	group    string
	members  []string
	nextScan time.Time
	highest  int64
}

// scanEvery is how often new members are looked for, which means reading every
// process on the machine.
const scanEvery = 50 * time.Millisecond

func newMeter(leader int) *meter {
	pid := strconv.Itoa(leader)
	return &meter{group: pid, members: []string{pid}, nextScan: time.Now().Add(scanEvery)}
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
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return
	}
	m.members = m.members[:0]
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if group, err := syscall.Getpgid(pid); err == nil && strconv.Itoa(group) == m.group {
				m.members = append(m.members, entry.Name())
			}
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
func residentOf(pid string) (now, peak int64) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	field := func(name string) int64 {
		_, rest, _ := bytes.Cut(status, []byte("\n"+name+":"))
		number, _, _ := bytes.Cut(rest, []byte("kB"))
		kib, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
		return kib << 10
	}
	return field("VmRSS"), field("VmHWM")
}
