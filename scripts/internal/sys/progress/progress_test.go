package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gotest.tools/v3/assert"
)

// output returns what a meter writes off a terminal, on a clock that moves only by what is slept.
func output(t *testing.T, job func(*Meter)) string {
	t.Helper()
	var out strings.Builder
	synctest.Test(t, func(*testing.T) {
		m := Start(&out)
		defer m.Stop()
		job(m)
	})
	return out.String()
}

func TestAShortJobPrintsOnlyWhatItSays(t *testing.T) {
	assert.Equal(t, output(t, func(m *Meter) {
		m.Update("working", time.Minute)
		time.Sleep(10 * time.Second)
		m.Say("warning: %d%%", 5)
	}), "warning: 5%\n")
}

func TestALongJobSaysHowLongIsLeftAtItsPace(t *testing.T) {
	assert.Equal(t, output(t, func(m *Meter) {
		time.Sleep(10 * time.Second)
		m.Count("games", 1, 5) // so it ends at 50 s
		time.Sleep(25 * time.Second)
		m.Stop()
		time.Sleep(time.Minute)
	}), "about 35 s left: games, 1 of 5\nabout 20 s left: games, 1 of 5\n")
}

func TestAJobWithNothingDoneHasNoPaceToGoBy(t *testing.T) {
	assert.Equal(t, output(t, func(m *Meter) {
		m.Count("games", 0, 5)
		time.Sleep(20 * time.Second)
	}), "15 s so far: games, 0 of 5\n")
}

func TestAJobThatIsOverdueNoLongerSaysHowLongIsLeft(t *testing.T) {
	assert.Equal(t, output(t, func(m *Meter) {
		m.Update("working", 12*time.Second)
		time.Sleep(35 * time.Second)
	}), "about 1 s left: working\n30 s so far: working\n")
}

func TestLinesGrowRarerAsAJobGoesOn(t *testing.T) {
	lines := strings.Count(output(t, func(m *Meter) {
		m.Update("working", 24*time.Hour)
		time.Sleep(time.Hour)
	}), "\n")
	assert.Assert(t, lines > 10 && lines < 50, "%d lines", lines)
}
