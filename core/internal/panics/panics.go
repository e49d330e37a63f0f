// Package panics finds where a panic in a user's game came from.
package panics

import (
	"fmt"
	"runtime"
	"strings"
)

// Site returns the file and line that raised the current panic. It must be called
// by the deferred function that recovered it.
func Site() string {
	const ownFrames = 3 // Callers, Site and the deferred function
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/")
		if !inRuntime || !more {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}
