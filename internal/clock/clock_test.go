package clock

import (
	"testing"
	"time"
)

// A busy machine stretches some steps, but not the least of a thousand.
func TestTheClockMovesInFineSteps(t *testing.T) {
	least := time.Hour
	for range 1000 {
		start := Now()
		for Now() == start {
		}
		least = min(least, Since(start))
	}
	if least <= 0 || least > 100*time.Microsecond {
		t.Errorf("the least step is %v", least)
	}
}

func TestTheClockKeepsTime(t *testing.T) {
	const nap, tick = 200 * time.Millisecond, 32 * time.Millisecond
	outer, start := time.Now(), Now()
	time.Sleep(nap)
	if got, most := Since(start), time.Since(outer); got < nap-tick || got > most+tick {
		t.Errorf("got %v, want from %v to %v", got, nap, most)
	}
}

func TestReadingTheClockAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { Since(Now()) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
