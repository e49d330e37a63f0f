package forecast

import (
	"maps"
	"math"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// model gives the cost of any depth of one series: its sizes, extended by a curve, at its pace.
type model struct {
	*Evidence
	pace
	// work and nodes are nil if there is too little to go on, and nodes also if they are not counted.
	work, nodes *Curve
	// estimated has the spread of each depth that was sampled and not measured.
	estimated map[int]float64
	noise     float64

	complete     bool
	completeFrom int
}

func (w Weights) modelOf(e *Evidence) *model {
	m := &model{Evidence: e, pace: w.paceOf(e.Measured, e.StartUp(), e.countsExplain()), estimated: map[int]float64{}, noise: max(w.Noise, noiseOf(e.Measured))}
	m.completeFrom, m.complete = e.completeDepth()
	work, nodes := Sizes{}, Sizes{}
	for _, least := range []float64{m.startUp / 2, m.startUp / 8} { // a rough second depth is better than no growth to go on
		for i, enough := 0, len(work) > 1; i < len(e.Measured) && !enough; i++ {
			if at := e.Measured[i]; m.counted || m.workOf(at) > least {
				work[at.Depth], nodes[at.Depth] = math.Log(m.workOf(at)), math.Log(at.Nodes)
			}
		}
	}
	for _, estimate := range e.Estimates {
		at := m.corrected(estimate)
		if _, measured := e.find(at.Depth); !measured && m.workOf(at) > 0 && estimate.Spread >= 0 {
			work[at.Depth], nodes[at.Depth], m.estimated[at.Depth] = math.Log(m.workOf(at)), math.Log(at.Nodes), estimate.Spread
		}
	}
	if len(work) > 1 {
		m.work = new(w.CurveOf(work, e.Tree, m.tabled))
	}
	if len(work) > 1 && !slices.Contains(slices.Collect(maps.Values(nodes)), math.Inf(-1)) {
		m.nodes = new(w.CurveOf(nodes, e.Tree, m.tabled))
	}
	if m.nodes != nil && m.counted { // only its nodes show whether a search prunes
		*m.work = *m.nodes
		m.work.Known = work
	}
	return m
}

// corrected returns an estimate as if it had been measured. What was got wrong at the nearest
// depth that was both measured and estimated has been got wrong here too.
func (m *model) corrected(estimate results.Estimate) Measurement {
	at := Measurement{Depth: estimate.Depth, Seconds: []float64{estimate.Seconds}, Nodes: estimate.Nodes, Expanded: estimate.Expanded}
	if estimate.Nodes == 0 {
		at.Seconds[0] += m.startUp
	}
	scale, nearest := 1.0, math.MaxInt
	for _, other := range m.Estimates {
		i, measured := m.find(other.Depth)
		if away := max(other.Depth-at.Depth, at.Depth-other.Depth); measured && away < nearest && min(other.Nodes, m.Measured[i].Nodes) > 0 && estimate.Spread > 0 {
			scale, nearest = m.Measured[i].Nodes/other.Nodes, away
		}
	}
	if last := m.deepest(); last.Expanded == 0 || at.Expanded <= 0 {
		at.Expanded = at.Nodes * last.Expanded / max(last.Nodes, 1)
	}
	at.Nodes, at.Expanded = scale*at.Nodes, scale*at.Expanded
	return at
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
	return math.Sqrt(squares / max(freedom, 1))
}

func (m *model) method() Method {
	switch {
	case m.complete:
		return Measured
	case len(m.estimated) > 0:
		return Sampling
	}
	return Extension
}

// grows reports whether the search has lately grown by more than noise could explain, as it must have to be extended.
func (m *model) grows() bool {
	if m.work == nil {
		return false
	}
	own, _ := m.work.recentGrowth()
	const plies = 4 // over which the growth has to show
	return plies*own > m.Noise
}

// at returns the cost of a depth, or false if it cannot be predicted.
func (m *model) at(depth int) (Depth, bool) {
	next, measured := m.find(depth)
	if measured {
		return m.measuredAt(m.Measured[next]), true
	}
	if m.work == nil || depth > slices.Max(m.work.Known.depths()) && !m.grows() {
		return Depth{}, false
	}
	size, spread := m.work.At(depth)
	for known := depth; known > m.deepest().Depth || known == depth; known-- { // an extension is no surer than what it extends
		if sampled, is := m.estimated[known]; is {
			spread = math.Hypot(spread, sampled)
			break
		}
	}
	d := Depth{Depth: depth, Seconds: m.secondsOf(math.Exp(size), depth)}
	if m.nodes != nil {
		size, _ = m.nodes.At(depth)
		d.Nodes = math.Round(math.Exp(size))
	}
	d.Low, d.High = around(d.Seconds, math.Hypot(spread, m.noise))
	startLow, startHigh := around(m.startUp, m.noise)
	d.Seconds, d.Low, d.High = d.Seconds+m.startUp, d.Low+startLow, d.High+startHigh
	d = m.agreeing(d, next, spread)
	return d, !math.IsInf(d.High+d.Nodes, 0) && !math.IsNaN(d.High+d.Nodes)
}

// agreeing holds a prediction to what was seen on either side of it. next is the index of the first deeper measurement.
func (m *model) agreeing(d Depth, next int, spread float64) Depth {
	floor, ceiling := 0.0, math.MaxFloat64
	if next > 0 {
		floor, d.Nodes = m.Measured[next-1].seconds(), max(d.Nodes, m.Measured[next-1].Nodes)
	}
	if seconds, found := m.stopped(results.OutOfTime, d.Depth); found {
		// It ran this long without ending, so it needs longer, and by how much is no surer than before.
		floor = max(floor, seconds*math.Exp(m.noise))
		if d.Seconds < floor && floor > m.deepest().seconds() {
			d.Over = seconds
		}
		_, high := around(floor, math.Hypot(spread, m.noise))
		d.Low, d.High = max(d.Low, seconds), max(d.High, high)
	}
	for _, trial := range m.Overruns {
		if trial.Depth == d.Depth && (trial.Nodes > d.Nodes || d.Over > 0 && trial.Nodes > 0) {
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
	return d
}

func (m *model) measuredAt(at Measurement) Depth {
	const confidence, enoughSamples = 0.9, 5 // the fewest that bound a median with that confidence
	d := Depth{Depth: at.Depth, Measured: true, Samples: len(at.Seconds), Seconds: at.seconds(), Nodes: at.Nodes}
	d.Low, d.High = results.Interval(at.Seconds, confidence)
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
	treeEnds := m.work != nil && m.work.Tree.Ends && depth >= len(m.work.Tree.Sizes)-1
	return depth > m.deepest().Depth && (treeEnds || slices.ContainsFunc(m.Estimates, func(e results.Estimate) bool { return e.Complete && e.Depth <= depth }))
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
	if last.holdsTree() && m.Memory > 0 {
		if m.Measured[0].Resident+d.Nodes*last.Allocated/last.Nodes > m.Memory {
			return results.OutOfMemory
		}
		return ""
	}
	if m.Stop != nil && (m.Stop.Reason == results.OutOfMemory || m.Stop.Reason == results.Failed) {
		return m.Stop.Reason
	}
	return ""
}
