package runner

import (
	"testing"
	"time"

	"gotest.tools/v3/assert"
)

func TestASearchThatEndsAfterItsLimitRanOutOfTime(t *testing.T) {
	for limit, want := range map[time.Duration]Fault{0: NoFault, time.Second: NoFault, time.Second - 1: OutOfTime} {
		s := Timed(time.Second)
		s.HoldTo(limit)
		assert.Equal(t, s.Fault, want, "a second against a limit of %v", limit)
	}
}
