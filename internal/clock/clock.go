// Package clock times short intervals. On Windows [time.Now] moves in steps of up to 16 ms,
// which is longer than many a search.
package clock

import "time"

// Stopwatch returns a function that tells the time since the call.
func Stopwatch() func() time.Duration {
	start := Now()
	return func() time.Duration { return Since(start) }
}

// Since returns the time that has passed since a reading of [Now].
func Since(start time.Duration) time.Duration { return Now() - start }
