package runner

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Sample is what came of a [Request].
type Sample struct {
	// Move is as the program wrote it, legal or not. A program that knows our order of moves gives
	// Line in its place: its best line, with each move as an index among the successors.
	Move string
	Line []int
	// Metrics start with the time of the search, by the program's own clock if it gave that. After a
	// fault they are what is known of the search so far. A figure that cannot be seen is left out.
	Metrics []bench.Metric
	// OwnTime says that the time is by that clock, and so has no start-up in it.
	OwnTime bool
	// Runs is how many times one of our own searches was run for the sample. It is 0 for any other.
	Runs int
	// Depth is the deepest that it finished, or 0 if it does not say.
	Depth int
	// Proven says that it had no need to go deeper than that.
	Proven bool
	// Complete says that no cutoff deeper than CompleteDepth would do more work.
	Complete      bool
	CompleteDepth int
	// Warning is something that the user should know, such as why there is no count.
	Warning string
	// Reach and Stats are set if they were asked for, and can be seen.
	Reach *Reach
	Stats *search.Stats

	Fault Fault
	// Detail says how it crashed or why what it said will not do, or where it was when its time ran out.
	Detail string
	// Stderr and Signalled are those of its [process.Report], if its process has ended.
	Stderr    string
	Signalled bool
}

// Fault is why a search has no result.
type Fault int

// The faults.
const (
	NoFault Fault = iota
	OutOfTime
	OutOfMemory
	// Flooded is too much output without an answer.
	Flooded
	Crashed
	// Unreadable is a program that ran to its end, and printed a figure that will not do.
	Unreadable
	// Capped is a search that stopped short of the depth that it was asked for, with no proof.
	Capped
)

// Reach is how far a search looked, going by the nodes that it was seen to visit.
type Reach struct {
	// Deepest is the last ply at which it visited one. The boards that its evaluation makes are none.
	Deepest int `json:"deepest"`
	// PastCutoff says that this is past the cutoff.
	PastCutoff bool `json:"past_cutoff"`
	// Unseen says that its nodes could not be seen, so the rest means nothing.
	Unseen bool `json:"unseen"`
}

// Timed returns a sample whose only metric is its time.
func Timed(took time.Duration) Sample {
	return Sample{Metrics: []bench.Metric{{Value: float64(took), Unit: bench.UnitTime}}}
}

// Failed returns the sample of a program that could not search.
func Failed(err error) Sample { return Sample{Fault: Crashed, Detail: err.Error()} }

// Ending returns the sample of a search that ended with its process. Its fault is any limit that was passed.
func Ending(report process.Report) Sample {
	s := Timed(report.Wall)
	s.Fault = map[process.Breach]Fault{process.Time: OutOfTime, process.Memory: OutOfMemory, process.Output: Flooded}[report.Breach]
	s.Stderr, s.Signalled = report.Stderr, report.Signalled
	return s
}

// Finished reports whether the search came to its end.
func (s Sample) Finished() bool { return s.Fault == NoFault }

// PassedLimit reports whether the search was sound as far as is known, but needed too much.
func (s Sample) PassedLimit() bool {
	return s.Fault == OutOfTime || s.Fault == OutOfMemory || s.Fault == Flooded
}

// HoldTo makes a search that finished after its limit one that ran out of time.
func (s *Sample) HoldTo(limit time.Duration) {
	if s.Finished() && limit > 0 && s.Took() > limit {
		s.Fault = OutOfTime
	}
}

// Add adds a metric.
func (s *Sample) Add(value float64, unit string) {
	s.Metrics = append(s.Metrics, bench.Metric{Value: value, Unit: unit})
}

// AddResident adds the peak memory, unless that is not known.
func (s *Sample) AddResident(bytes int64) {
	if bytes > 0 {
		s.Add(float64(bytes), bench.UnitResident)
	}
}

// Lookup returns the figure in a unit.
func (s Sample) Lookup(unit string) (value float64, found bool) {
	for _, m := range s.Metrics {
		if m.Unit == unit {
			return m.Value, true
		}
	}
	return 0, false
}

// Value returns the figure in a unit, or 0.
func (s Sample) Value(unit string) float64 {
	value, _ := s.Lookup(unit)
	return value
}

// Took returns the time of one search, or 0 if that cannot be told from start-up.
func (s Sample) Took() time.Duration { return time.Duration(s.Value(bench.UnitTime)) }

// Seconds is [Sample.Took] as a number.
func (s Sample) Seconds() float64 { return s.Value(bench.UnitTime) / 1e9 }

// Nodes returns how many were visited, or 0 if that cannot be seen.
func (s Sample) Nodes() float64 { return s.Value(bench.UnitNodes) }

// Play returns the state after the sample's move, which in a game of chains may be some or all of a turn.
func (s Sample) Play(from catalog.State) (catalog.State, error) {
	switch {
	case len(s.Line) > 0 && (s.Line[0] < 0 || s.Line[0] >= from.MoveCount()): // from a search that a user has added
		return nil, fmt.Errorf("it chose index %d among %d moves", s.Line[0], from.MoveCount())
	case len(s.Line) > 0:
		return from.After(s.Line[0]), nil
	case s.Move == "":
		return nil, fmt.Errorf("it gave no move, and could have played %s", from.Moves()[0])
	}
	next, err := from.Play(s.Move)
	if err == nil && (next.Ply() == from.Ply() || from.Game().Chains == nil && next.Ply() > from.Ply()+1) {
		err = errors.New("that is not one move")
	}
	if err != nil {
		return nil, fmt.Errorf("it played %.60q: %w", s.Move, err)
	}
	return next, nil
}

// NoCounts words the warning of a program whose nodes cannot be seen.
func NoCounts(why string) string {
	return why + ", so there are no counts, and a forecast rests on times alone"
}

// OneLine joins the lines of what a program wrote on stderr, to fit in a message.
func OneLine(stderr string) string {
	return strings.NewReplacer("\n", " | ", "\t", " ").Replace(stderr)
}
