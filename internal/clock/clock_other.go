//go:build !windows

package clock

import "time"

var origin = time.Now()

// Now returns the time since some fixed moment.
func Now() time.Duration { return time.Since(origin) }
