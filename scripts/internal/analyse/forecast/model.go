package forecast

import (
	"math"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// model gives the cost of any depth of a series. Time is a fixed start-up plus
// work at a steady pace; the methods differ in how they predict the work.
type model struct {
	*Evidence
	method  Method
	startup float64 // seconds
	noise   float64 // the standard deviation of the logarithm of one timing
	sampled *sampled
	curve   *curve
	shaped  shaped

	complete     bool
	completeFrom int
}

// prediction is the cost of a search apart from start-up.
type prediction struct {
	seconds, nodes float64
	spread         float64 // the standard error of the logarithm of seconds
}

// minNoise is how far the pace of a deep search is from that of a probe, at the least, as the back-test
// finds it. Samples taken close together understate it: a machine's speed drifts.
const minNoise = 0.12

func newModel(e *Evidence) *model {
	m := &model{Evidence: e, method: Curve, startup: startupOf(e.Measured), noise: noiseOf(e.Measured)}
	m.completeFrom, m.complete = e.completeDepth()
	m.sampled = newSampled(e, m.startup)
	m.curve = newCurve(m.knownCosts())
	m.shaped = newShaped(e, m.curve)
	if m.complete {
		m.method = Measured
	} else if m.sampled != nil {
		m.method = Sampling
	}
	return m
}

// startupOf returns the time that does not depend on depth. It shows as shallow
// depths that all take about as long, as when each run starts an interpreter.
func startupOf(measured []Measurement) float64 {
	const shortest = 200e-6 // no process starts sooner
	if len(measured) < 2 {
		return 0
	}
	first, second := measured[0], measured[1]
	a, b := first.seconds(), second.seconds()
	if min(a, b) < shortest {
		return 0
	}
	if growth := second.Nodes / first.Nodes; first.Nodes > 0 && growth >= 2 {
		// Two depths with counts give both the pace and the start-up.
		if startup := min(a, b, (a*growth-b)/(growth-1)); startup > a/2 {
			return startup
		}
		return 0
	}
	if len(measured) < 3 {
		return 0
	}
	// Without counts, look for the constant that leaves steady growth behind it.
	third := measured[2]
	c := third.seconds()
	if b < 1.2*a && measured[len(measured)-1].seconds() > 1.5*b {
		return min(a, b)
	}
	evenSteps := third.Depth-second.Depth == second.Depth-first.Depth
	if evenSteps && b < 2*a && c/b > 1.5*b/a {
		return max(0, (a*c-b*b)/(a+c-2*b))
	}
	return 0
}

// noiseOf looks at the deepest depths, whose timings matter most.
func noiseOf(measured []Measurement) float64 {
	var squares, freedom float64
	for _, m := range measured[max(0, len(measured)-3):] {
		middle := m.seconds()
		for _, s := range m.Seconds {
			if s > 0 && middle > 0 {
				squares += math.Pow(math.Log(s/middle), 2)
			}
		}
		freedom += float64(len(m.Seconds) - 1)
	}
	return max(minNoise, math.Sqrt(squares/max(freedom, 1)))
}

// firstDepth is where the table of depths begins: at the first one measured,
// unless even that is over the budget.
func (m *model) firstDepth(budget float64) int {
	first := m.Measured[0]
	if d, _ := m.at(first.Depth); d.High > budget {
		return min(1, first.Depth)
	}
	return first.Depth
}

// at returns the cost of a depth, or false if it cannot be predicted.
func (m *model) at(depth int) (Depth, bool) {
	next, measured := m.find(depth)
	if measured {
		return m.measuredAt(m.Measured[next]), true
	}
	p, ok := m.predict(depth)
	if !ok {
		return Depth{}, false
	}
	d := Depth{Depth: depth, Seconds: p.seconds, Nodes: math.Round(p.nodes)}
	d.Low, d.High = around(p.seconds, math.Hypot(p.spread, m.noise))
	startLow, startHigh := around(m.startup, m.noise)
	d.Seconds, d.Low, d.High = d.Seconds+m.startup, d.Low+startLow, d.High+startHigh

	// A prediction must agree with what was seen on either side of it.
	floor, ceiling := 0.0, math.MaxFloat64
	if next > 0 {
		floor, d.Nodes = m.Measured[next-1].seconds(), max(d.Nodes, m.Measured[next-1].Nodes)
	}
	if seconds, found := m.stopped(results.OutOfTime, depth); found {
		// It ran this long without ending, so it needs longer, and by how much is no surer than before.
		floor = max(floor, seconds*math.Exp(m.noise))
		if d.Seconds < floor && floor > m.deepest().seconds() {
			d.Over = seconds
		}
		_, high := around(floor, math.Hypot(p.spread, m.noise))
		d.Low, d.High = max(d.Low, seconds), max(d.High, high)
	}
	for _, trial := range m.Overruns {
		if trial.Depth == depth && (trial.Nodes > d.Nodes || d.Over > 0 && trial.Nodes > 0) {
			d.Nodes, d.OverNodes = max(d.Nodes, trial.Nodes), trial.Nodes
		}
	}
	if next < len(m.Measured) {
		ceiling = max(floor, m.Measured[next].seconds())
		d.High = min(d.High, m.measuredAt(m.Measured[next]).High)
		if nodes := m.Measured[next].Nodes; nodes > 0 {
			d.Nodes = min(d.Nodes, nodes)
		}
	}
	d.Seconds = min(max(d.Seconds, floor), ceiling)
	low, high := around(d.Seconds, m.noise/2)
	d.Low, d.High = max(min(d.Low, low), d.Over), max(d.High, high)
	return d, !math.IsInf(d.High+d.Nodes, 0) && !math.IsNaN(d.High+d.Nodes)
}

// predict takes the best method that reaches a depth.
func (m *model) predict(depth int) (prediction, bool) {
	if p, ok := m.sampled.at(depth); ok {
		return p, true
	}
	if p, ok := m.shaped[depth]; ok {
		return p, true
	}
	return m.curve.at(depth)
}

// enoughSamples is the fewest that bound a median with 90% confidence.
const enoughSamples = 5

func (m *model) measuredAt(at Measurement) Depth {
	d := Depth{Depth: at.Depth, Measured: true, Samples: len(at.Seconds), Seconds: at.seconds(), Nodes: at.Nodes}
	d.Low, d.High = results.Interval(at.Seconds, 0.9)
	if d.Samples < enoughSamples {
		low, high := around(d.Seconds, m.noise/math.Sqrt(float64(d.Samples)))
		d.Low, d.High = min(d.Low, low), max(d.High, high)
	}
	return d
}

func (m *model) completeAt(depth int) bool {
	if m.complete {
		return depth >= m.completeFrom
	}
	return depth > m.deepest().Depth && slices.ContainsFunc(m.Estimates, func(e results.Estimate) bool { return e.Complete && e.Depth <= depth })
}

// obstacleAt returns what, other than time, would stop a search to d.
func (m *model) obstacleAt(d Depth) results.Reason {
	last := m.deepest()
	if d.Depth <= last.Depth {
		return ""
	}
	if _, found := m.stopped(results.OutOfMemory, d.Depth); found {
		return results.OutOfMemory
	}
	if m.holdsTree() && m.Memory > 0 {
		base := m.Measured[0].Resident
		if base+d.Nodes*last.Allocated/last.Nodes > m.Memory {
			return results.OutOfMemory
		}
		return ""
	}
	if m.Stop != nil && (m.Stop.Reason == results.OutOfMemory || m.Stop.Reason == results.Failed) {
		return m.Stop.Reason
	}
	return ""
}

// knownCosts returns what the curve starts from: the depths whose work stands
// clear of the start-up, and then the sampled depths beyond them.
func (m *model) knownCosts() []knot {
	var knots []knot
	counted := !slices.ContainsFunc(m.Measured, func(at Measurement) bool { return at.Nodes <= 0 })
	for _, at := range m.Measured {
		knots = append(knots, knot{at.Depth, prediction{seconds: at.seconds() - m.startup, nodes: at.Nodes}})
	}
	above := func(seconds float64) []knot {
		return slices.DeleteFunc(slices.Clone(knots), func(k knot) bool { return k.seconds <= seconds })
	}
	timed := above(m.startup / 2)
	if len(timed) == 1 && !counted { // a rough second depth is better than no growth to go on
		timed = above(m.startup / 8)
	}
	if counted && len(timed) > 0 && countsExplain(timed) {
		// Counts have no noise, so take the growth from them and only the pace from the clock.
		var seconds, nodes float64
		for _, k := range timed[max(0, len(timed)-2):] {
			seconds, nodes = seconds+k.seconds, nodes+k.nodes
		}
		for i := range knots {
			knots[i].seconds = knots[i].nodes * seconds / nodes
		}
	} else {
		knots = timed
	}
	for depth := m.deepest().Depth + 1; ; depth++ {
		p, ok := m.sampled.at(depth)
		if !ok {
			return knots
		}
		knots = append(knots, knot{depth, p})
	}
}

// countsExplain reports whether time has lately grown about as the nodes have.
func countsExplain(knots []knot) bool {
	const timeable = 1e-3
	if len(knots) < 2 || knots[len(knots)-2].seconds < timeable {
		return knots[0].nodes != knots[len(knots)-1].nodes || len(knots) < 2
	}
	a, b := knots[len(knots)-2], knots[len(knots)-1]
	return math.Abs(math.Log(b.seconds/a.seconds*a.nodes/b.nodes)) < math.Log(2.2)
}
