package process

import (
	"os"
	"time"
)

// Shortcomings says what cannot be enforced on this system, or is empty.
func Shortcomings() string {
	if now, _ := residentOf(os.Getpid()); now == 0 {
		return "this system does not tell resident memory, so it is not measured, and --memory binds only the built-in tree search"
	}
	return ""
}

// OwnResident returns the peak resident bytes of this process, or 0 if unknown.
func OwnResident() int64 {
	_, peak := residentOf(os.Getpid())
	return peak
}

// meter follows the peak resident memory of a job's processes together.
//
// The sum of their sizes is cheap to read, but counts a page once for each process that
// shares it. Their footprint counts it once in all, but takes milliseconds a gigabyte. So
// the sum serves as an upper bound, and the footprint is weighed only where that leaves doubt.
type meter struct {
	limit, peak int64
	last        weighing
}

// weighing is one reading of the footprint.
type weighing struct {
	footprint, sum int64
	at             time.Time
	took           time.Duration
}

func (m *meter) note(resident int64) { m.peak = max(m.peak, resident) }

func (m *meter) over(resident int64) bool { return m.limit > 0 && resident > m.limit }

func (m *meter) read(pids []int) {
	var sum, largest int64
	for _, pid := range pids {
		now, peak := residentOf(pid)
		sum, largest = sum+now, max(largest, now)
		m.note(max(now, peak))
	}
	switch {
	case sum <= m.peak:
	case sum-largest <= largest/32 && !m.over(sum): // one process, and perhaps its launcher
		m.note(sum)
	case time.Since(m.last.at) >= m.rest(sum):
		start := time.Now()
		footprint := footprintOf(pids)
		m.last = weighing{footprint, sum, time.Now(), time.Since(start)}
		m.note(footprint)
	}
}

// rest returns the time to leave between two weighings: less, the more there is at stake.
func (m *meter) rest(sum int64) time.Duration {
	const longest = 5 * time.Second // the last one may have been drawn out by a suspension
	// Pages that are copied on a write leave the sum as it was, so this can be too low.
	likely := m.last.footprint + sum - m.last.sum
	switch {
	case m.over(likely):
		return 0
	case m.over(sum) || likely > m.peak+m.peak/8:
		return min(4*m.last.took, longest)
	}
	return min(50*m.last.took, longest)
}
