package results

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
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
		return prose.Printable(fmt.Sprintf("complete at depth %d: %s", s.Depth, s.Detail))
	}
	return prose.Printable(fmt.Sprintf("stopped at depth %d (%s): %s", s.Depth, s.Reason, s.Detail))
}

// The first release wrote "over 1h0m0s after 3.9e11 nodes".
var (
	tersePeriod = regexp.MustCompile(`(^over|: over|limit of) ((?:[\d.]+(?:h|m|s|ms|µs))+)( after|$)`)
	terseCount  = regexp.MustCompile(`( after| and) ([\d.]+e\d+)( nodes)$`)
)

// inTodaysWords returns s with the figures of its detail as people write them.
func (s Stop) inTodaysWords() *Stop {
	reword := func(terse *regexp.Regexp, write func(string) (string, error)) {
		if found := terse.FindStringSubmatch(s.Detail); found != nil {
			if words, err := write(found[2]); err == nil {
				s.Detail = strings.Replace(s.Detail, found[0], found[1]+" "+words+found[3], 1)
			}
		}
	}
	reword(tersePeriod, func(text string) (string, error) {
		period, err := time.ParseDuration(text)
		return units.Seconds(period.Seconds()), err
	})
	reword(terseCount, func(text string) (string, error) {
		count, err := strconv.ParseFloat(text, 64)
		return units.Figure(count), err
	})
	return &s
}
