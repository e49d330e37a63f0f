package forecast

import (
	"math"
	"slices"
)

// pace turns the work of a search into seconds: a fixed start-up, and then a steady time for each unit of work.
type pace struct {
	Weights
	startUp float64
	// counted says that work is made of nodes. Otherwise it is just the time after the start-up.
	counted, tabled bool
	// seconds and work are the totals of the searches that were timed, at even and at odd depths.
	seconds, work [2]float64
	largest       float64
}

// paceOf goes by all the searches, in which the longest count for most.
func (w Weights) paceOf(measured []Measurement, startUp float64, counted bool) pace {
	p := pace{Weights: w, startUp: startUp, counted: counted}
	for _, m := range measured {
		p.tabled, p.largest = p.tabled || m.Table > 0, max(p.largest, p.workOf(m))
		p.seconds[m.Depth%2] += max(m.seconds()-startUp, 0)
		p.work[m.Depth%2] += p.workOf(m)
	}
	return p
}

// workOf returns what a search cost, in leaves if it counts them.
func (p pace) workOf(m Measurement) float64 {
	if !p.counted {
		return max(m.seconds()-p.startUp, 0)
	}
	return m.Nodes + p.Expansion*m.Expanded
}

// secondsOf leaves out the start-up. It goes mostly by the depths of the same parity.
func (p pace) secondsOf(work float64, depth int) float64 {
	const otherCounts = 20 // times less
	same, other := depth%2, 1-depth%2
	seconds := work * (p.seconds[same] + p.seconds[other]/otherCounts) / (p.work[same] + p.work[other]/otherCounts)
	if p.tabled && work > p.largest {
		seconds *= math.Pow(work/p.largest, p.Drag)
	}
	return seconds
}

// countsExplain reports whether every search has a count, and time has lately grown about as the counts have.
// The counts of a tree that was sampled are known to be its nodes, so there any difference is noise.
func (e *Evidence) countsExplain() bool {
	measured, startUp := e.Measured, e.StartUp()
	if slices.ContainsFunc(measured, func(m Measurement) bool { return m.Nodes <= 0 }) {
		return false
	}
	if len(e.Estimates) > 0 && e.Estimates[0].Seconds == 0 {
		return true
	}
	const timeable, mostApart = 1e-3, 2
	a, b := measured[max(len(measured)-2, 0)], measured[len(measured)-1]
	if before := a.seconds() - startUp; before > max(timeable, startUp) && a.Depth < b.Depth {
		ratio := (b.seconds() - startUp) / before * a.Nodes / b.Nodes
		return max(ratio, 1/ratio) <= mostApart
	}
	return len(measured) == 1 || measured[0].Nodes != b.Nodes
}

// StartUp returns the time of each search that does not depend on its depth. It shows as shallow
// depths that all take about as long, as when each run starts an interpreter.
func (e *Evidence) StartUp() float64 {
	const shortest = 200e-6 // no process starts sooner
	if len(e.Measured) < 2 {
		return 0
	}
	first, second := e.Measured[0], e.Measured[1]
	a, b := first.seconds(), second.seconds()
	growth := second.Nodes / first.Nodes
	switch {
	case min(a, b) < shortest:
	case first.Nodes > 0 && growth >= 2: // two depths with counts give both the pace and the start-up
		if startUp := min(a, b, (a*growth-b)/(growth-1)); startUp > a/2 {
			return startUp
		}
	case len(e.Measured) < 3:
	case 5*b < 6*a && 2*e.deepest().seconds() > 3*b: // the first two are alike, and a later one is not
		return min(a, b)
	default: // look for the constant that leaves steady growth behind it
		third := e.Measured[2]
		if c := third.seconds(); third.Depth-second.Depth == second.Depth-first.Depth && b < 2*a && 2*c/b > 3*b/a {
			return max(0, (a*c-b*b)/(a+c-2*b))
		}
	}
	return 0
}
