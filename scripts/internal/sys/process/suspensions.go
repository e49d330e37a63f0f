package process

import "time"

// Suspensions tells work that starts no program of the pauses in this process. It must be closed.
type Suspensions struct{ pauses *pauses }

// WatchSuspensions starts to look out for pauses.
func WatchSuspensions() Suspensions { return Suspensions{watchPauses(func() {})} }

// Since is as [Process.SuspendedSince].
func (s Suspensions) Since(t time.Time) bool { return s.pauses.last().After(t) }

// Close ends the watch.
func (s Suspensions) Close() { s.pauses.close() }
