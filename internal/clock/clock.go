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

// Clock tells the time to whatever shares it out, so that a test can decide what that sees. Nil is the real one.
type Clock func() time.Time

// Now returns the present moment.
func (c Clock) Now() time.Time {
	if c == nil {
		return time.Now()
	}
	return c()
}

// Since is as [time.Since].
func (c Clock) Since(moment time.Time) time.Duration { return c.Now().Sub(moment) }

// Until is as [time.Until].
func (c Clock) Until(moment time.Time) time.Duration { return moment.Sub(c.Now()) }
