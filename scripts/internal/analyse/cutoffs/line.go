package cutoffs

import (
	"encoding/json"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Deepest returns the deepest depth that was measured, by a sweep or by a trial. For a complete
// series it is the first that was complete, since all deeper ones are the same search.
func (l Line) Deepest() (results.Point, bool) {
	if l.Stop != nil && l.Stop.Reason == results.Complete {
		if p, measured := l.At(l.Stop.Depth); measured {
			return p, true
		}
	}
	return lo.Last(l.Points)
}

// WorkAt returns the measurement at depth, or that of a series that is complete by then.
func (l Line) WorkAt(depth int) (results.Point, bool) {
	if l.Stop != nil && l.Stop.Reason == results.Complete {
		depth = min(depth, l.Stop.Depth)
	}
	return l.At(depth)
}

// TakesDepth reports whether the search can be given a cutoff.
func (l Line) TakesDepth() bool { return l.Start == nil || !l.Start.NoDepth }

// Ending says why a series goes no deeper than [Line.Deepest], or is nil if nothing does.
// The stop of a sweep no longer holds once a trial has gone past it.
func (l Line) Ending() *results.Stop {
	deepest, _ := l.Deepest()
	end := l.Stop
	if end != nil && end.Reason == results.Complete {
		return end
	}
	// A set has figures at the depth where it stops, and so may a program that failed on a later sample.
	if end != nil && (end.Depth < deepest.Depth || end.Depth == deepest.Depth && l.Key(results.SetKey) == "" && end.Reason != results.Failed) {
		end = &results.Stop{Reason: results.Reached, Depth: deepest.Depth, Detail: "no deeper one was tried"}
	}
	// Of the searches that were stopped, the one that ran longest tells the most.
	for _, trial := range l.Overruns() {
		if trial.Depth > deepest.Depth && (end == nil || trial.Seconds > end.Seconds && end.Reason != results.OutOfMemory) {
			end = new(trial.Stop())
		}
	}
	return end
}

// StartOf returns the position that a series searches, from its notes or else from its name.
// It reports false for a set of positions, and for a game or a position that is not known.
func StartOf(s *results.Series) (catalog.State, bool) {
	g, known := s.Rules()
	if !known || s.Key(results.SetKey) != "" {
		return nil, false
	}
	spec := catalog.Spec{Setup: catalog.Setup{Game: g.Name, Size: s.Key("size"), Switches: map[string]string{}}}
	for _, rule := range g.Switches {
		if value := s.Key(rule.Name); value != "" {
			spec.Setup.Switches[rule.Name] = value
		}
	}
	if s.Key("pos") != "" && (s.Start == nil || json.Unmarshal(s.Start.Spec, &spec) != nil) {
		return nil, false
	}
	state, err := spec.Setup.Open()
	return state, err == nil
}

// OtherUnits returns the units of some lines that are not routine, in the order first met.
func OtherUnits(lines []Line) (others []results.Unit) {
	for _, line := range lines {
		for _, p := range line.Points {
			for _, name := range p.Units() {
				if !bench.LookupUnit(name).Routine {
					others = append(others, line.Unit(name))
				}
			}
		}
	}
	return lo.UniqBy(others, func(u results.Unit) string { return u.Name })
}
