package forecast

import (
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Evidence is all that is known about one series.
type Evidence struct {
	// Measured is in order of depth.
	Measured  []Measurement
	Estimates []results.Estimate
	Stop      *results.Stop
	// Overruns are the trials that were stopped before their end.
	Overruns []results.Trial
	// Memory is the bytes that a search may use, or 0 if that is not known.
	Memory float64
	// Tree is that of the game below the position, if it is known.
	Tree Tree
}

// Measurement is the samples at one depth. A figure that was not reported is 0.
type Measurement struct {
	Depth                 int
	Seconds               []float64
	Nodes, Expanded, Peak float64
	// The peak resident memory, the heap and the transposition table, in bytes.
	Resident, Allocated, Table float64
}

func (m Measurement) seconds() float64 { return results.Median(m.Seconds) }

// EvidenceOf returns what a file says about s.
func EvidenceOf(s *results.Series) Evidence {
	e := Evidence{Estimates: s.Estimates, Stop: s.Stop, Overruns: s.Overruns()}
	if s.Run != nil {
		e.Memory = float64(s.Run.Settings.Memory)
	}
	for _, p := range s.Points {
		e.Measured = append(e.Measured, MeasurementOf(p.Depth, p.Seconds(), p.Median))
	}
	return e
}

// MeasurementOf makes a measurement from a function that gives each unit's value.
func MeasurementOf(depth int, seconds []float64, value func(unit string) float64) Measurement {
	return Measurement{
		Depth: depth, Seconds: seconds,
		Nodes: value(bench.UnitNodes), Expanded: value(bench.UnitExpanded), Peak: value(bench.UnitPeak),
		Resident: value(bench.UnitResident), Allocated: value(bench.UnitBytes), Table: value(bench.UnitTable),
	}
}

// Add adds a measurement, to the samples of its depth if there are some.
func (e *Evidence) Add(m Measurement) {
	if i, found := e.find(m.Depth); found {
		e.Measured[i].Seconds = append(e.Measured[i].Seconds, m.Seconds...)
	} else {
		e.Measured = slices.Insert(e.Measured, i, m)
	}
}

func (e *Evidence) find(depth int) (int, bool) {
	return slices.BinarySearchFunc(e.Measured, depth, func(m Measurement, depth int) int { return m.Depth - depth })
}

func (e *Evidence) deepest() Measurement { return e.Measured[len(e.Measured)-1] }

// stopped reports whether a search was stopped for the given reason at depth or
// short of it, with no depth between them measured, and the longest that one ran.
func (e *Evidence) stopped(reason results.Reason, depth int) (seconds float64, found bool) {
	var stops []results.Stop
	if e.Stop != nil {
		stops = append(stops, *e.Stop)
	}
	for _, trial := range e.Overruns {
		stops = append(stops, trial.Stop())
	}
	next, _ := e.find(depth)
	for _, stop := range stops {
		if stop.Reason == reason && stop.Depth <= depth && (next == 0 || stop.Depth > e.Measured[next-1].Depth) {
			seconds, found = max(seconds, stop.Seconds), true
		}
	}
	return seconds, found
}

// completeDepth returns the depth past which a search does no more work. Without
// a note that says so, it shows as the same nodes in about the same time.
func (e *Evidence) completeDepth() (int, bool) {
	if e.Stop != nil && e.Stop.Reason == results.Complete {
		return e.Stop.Depth, true
	}
	last := len(e.Measured) - 1
	first := last
	for first > 0 && e.Measured[first-1].Nodes == e.Measured[last].Nodes {
		first--
	}
	// In an odd and an even depth the counts could agree by chance.
	from, to := e.Measured[first], e.Measured[last]
	return from.Depth, to.Nodes > 0 && to.Depth > from.Depth && (to.Depth-from.Depth >= 2 || to.Nodes > 100) && to.seconds() <= 3*from.seconds()
}

// holdsTree reports whether the search keeps all its nodes, so that memory grows as time does.
func (m Measurement) holdsTree() bool {
	return m.Nodes > 0 && m.Peak == m.Nodes && m.Allocated > m.Nodes
}

// MemoryMayRunOutBy reports whether, at its present pace, a deeper search could
// fill its memory within the given seconds.
func (e *Evidence) MemoryMayRunOutBy(seconds float64) bool {
	if len(e.Measured) == 0 || e.Memory == 0 {
		return false
	}
	const doubt = 4 // so that the sweep tries when it is close
	m := e.deepest()
	grown := m.Resident - e.Measured[0].Resident
	return m.holdsTree() || grown > e.Measured[0].Resident/2 && doubt*grown*seconds/m.seconds() > e.Memory
}
