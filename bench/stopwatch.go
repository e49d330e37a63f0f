package bench

import (
	"time"

	"github.com/plybench/plybench/bench/internal/clock"
)

// Stopwatch returns a function that tells the time since the call, by the clock that times
// a [Sample]. Unlike [time.Since], it is good to a microsecond on Windows too.
func Stopwatch() func() time.Duration {
	start := clock.Now()
	return func() time.Duration { return clock.Since(start) }
}
