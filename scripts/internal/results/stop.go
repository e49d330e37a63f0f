package results

import (
	"fmt"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Reason is why a series stopped.
type Reason string

// The reasons to stop.
const (
	OutOfTime   Reason = "time"
	OutOfMemory Reason = "memory"
	Complete    Reason = "complete"
	Skipped     Reason = "forecast"
	Failed      Reason = "failed"
	// Reached is the stop at the last depth that was asked for.
	Reached Reason = "to"
)

// Stop says where and why a series ended. Depth is the one that could not be
// measured, or for a complete series the last that needed to be, or the last asked for.
type Stop struct {
	Reason Reason `json:"reason"`
	Depth  int    `json:"depth"`
	Detail string `json:"detail"`
	// Position is the number of the one that stopped, in a set.
	Position int `json:"position,omitempty"`
	// Seconds is how long the search had run when it was stopped.
	Seconds float64 `json:"seconds,omitempty"`
}

// CompleteAt is the stop of a search that has told us it is complete.
func CompleteAt(depth int) *Stop {
	return &Stop{Reason: Complete, Depth: depth, Detail: "a deeper cutoff would do the same work"}
}

// String describes the stop in a few words.
func (s *Stop) String() string {
	if s.Reason == Reached {
		return fmt.Sprintf("reached depth %d", s.Depth)
	}
	if s.Reason == Complete {
		return human.Printable(fmt.Sprintf("complete at depth %d: %s", s.Depth, s.Detail))
	}
	return human.Printable(fmt.Sprintf("stopped at depth %d (%s): %s", s.Depth, s.Reason, s.Detail))
}
