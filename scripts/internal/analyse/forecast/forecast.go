// Package forecast picks the deepest cutoff that fits a time budget, from
// measured depths and any sampled estimates of the others.
package forecast

import (
	"fmt"
	"math"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Method is how the depths that were not measured were predicted.
type Method string

// The methods.
const (
	// Sampling scales estimates that were made by sampling the game tree.
	Sampling Method = "sampling"
	// Extension extends the growth of the measured depths by a [Curve].
	Extension Method = "curve"
	// Measured means that the series is complete, and nothing had to be extended.
	Measured Method = "measured"
)

// Forecast is the answer for one series.
type Forecast struct {
	Name   string `json:"name"`
	Method Method `json:"method"`
	// Cutoff is the deepest depth expected to fit, with all before it, and SafeCutoff the deepest
	// whose High does. Either is 0 if no depth fits.
	Cutoff     int `json:"cutoff"`
	SafeCutoff int `json:"safe_cutoff"`
	// Complete says that no deeper cutoff than Cutoff would do more work.
	Complete bool `json:"complete"`
	// LimitedBy is "memory" or "failed" if that, not time, bounds the cutoff.
	LimitedBy results.Reason `json:"limited_by,omitempty"`
	// OutOfMemoryAt is the first depth that cannot fit in memory, if the forecast got that far.
	// It has no time, so it is not among Depths.
	OutOfMemoryAt int `json:"out_of_memory_at,omitempty"`
	// Problem, if set, says why there is no cutoff. Depths are then only those measured.
	Problem string  `json:"problem,omitempty"`
	Depths  []Depth `json:"depths"`

	// Confirmed holds every test of a forecast of this series, the latest last.
	Confirmed []results.Confirmed `json:"confirmed,omitempty"`
}

// Depth is what one cutoff costs.
type Depth struct {
	Depth    int  `json:"depth"`
	Measured bool `json:"measured"`
	Samples  int  `json:"samples"`
	// Low and High bound Seconds with 90% confidence.
	Seconds float64 `json:"seconds"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	// Nodes is 0 if the series does not count them.
	Nodes float64 `json:"nodes"`
	// Over is set if a search ran this many seconds without ending, which overrules what was predicted.
	// Seconds is then only a guess, and Over is what to show. OverNodes is the same for Nodes.
	Over      float64 `json:"over_seconds,omitempty"`
	OverNodes float64 `json:"over_nodes,omitempty"`
}

// At returns the entry for the given depth.
func (f Forecast) At(depth int) (Depth, bool) {
	i := slices.IndexFunc(f.Depths, func(d Depth) bool { return d.Depth == depth })
	if i < 0 {
		return Depth{}, false
	}
	return f.Depths[i], true
}

// reach is how far past the deepest evidence a forecast will go. Growth so slow
// that it needs more is too slow to extend with any confidence.
const reach = 60

// Make forecasts one series for a budget in seconds.
func Make(name string, e Evidence, budget float64) Forecast {
	f := Forecast{Name: name, Method: Extension, Depths: []Depth{}}
	if len(e.Measured) == 0 && len(e.Estimates) > 0 && e.Estimates[0].Seconds > 0 {
		return f.ofEstimates(e.Estimates, budget)
	}
	if len(e.Measured) == 0 {
		f.Problem = "no depth was measured"
		return f
	}
	m := Fitted.modelOf(&e)
	f.Method = m.method()
	last, fits, safe := e.deepest().Depth, true, true
	for depth := m.firstDepth(budget); ; depth++ {
		d, ok := m.at(depth)
		if !ok && depth < last {
			continue
		}
		if !ok || depth > last+reach {
			return f.without(m.whyNot(ok), m)
		}
		obstacle := m.obstacleAt(d)
		if obstacle == results.OutOfMemory {
			f.OutOfMemoryAt = depth
		} else {
			f.Depths = append(f.Depths, d)
		}
		// The cutoff is the last of an unbroken run of depths that fit: a deeper one that happens to be
		// quicker here is no cutoff to rely on.
		fits = fits && d.Seconds <= budget && !f.Complete
		if fits {
			f.LimitedBy, fits = obstacle, obstacle == ""
		}
		safe = safe && fits && d.High <= budget
		if fits {
			f.Cutoff, f.Complete = depth, m.completeAt(depth)
		}
		if safe {
			f.SafeCutoff = depth
		}
		if depth >= last && (f.Cutoff < depth || f.Complete || m.completeAt(depth)) {
			return f
		}
	}
}

// ofEstimates is for a series that was only surveyed, as a set is in a live forecast.
func (f Forecast) ofEstimates(estimates []results.Estimate, budget float64) Forecast {
	f.Method = Sampling
	for i, e := range estimates {
		d := Depth{Depth: e.Depth, Seconds: e.Seconds, Nodes: e.Nodes}
		d.Low, d.High = around(e.Seconds, math.Hypot(e.Spread, Fitted.Noise))
		f.Depths = append(f.Depths, d)
		if d.Seconds > budget {
			break
		}
		if d.High <= budget && (i == 0 || f.SafeCutoff == f.Cutoff) {
			f.SafeCutoff = d.Depth
		}
		f.Cutoff, f.Complete = d.Depth, e.Complete
	}
	return f
}

func (f Forecast) without(problem string, m *model) Forecast {
	f = Forecast{Name: f.Name, Method: f.Method, Problem: problem}
	for _, measured := range m.Measured {
		d, _ := m.at(measured.Depth)
		f.Depths = append(f.Depths, d)
	}
	return f
}

func (m *model) whyNot(grows bool) string {
	last := m.deepest()
	if len(m.Measured) == 1 {
		return fmt.Sprintf("too few depths to tell: only depth %d was measured, and a forecast needs two or more", last.Depth)
	}
	if grows {
		return fmt.Sprintf("time grows too slowly by depth %d (%s) to tell; measure deeper", last.Depth, human.Seconds(last.seconds()))
	}
	return fmt.Sprintf("too few depths to tell: time has hardly grown by depth %d (%s); measure deeper", last.Depth, human.Seconds(last.seconds()))
}

// Predict returns the expected cost of one depth, if the evidence allows.
func Predict(e Evidence, depth int) (Depth, bool) {
	if len(e.Measured) == 0 {
		return Depth{}, false
	}
	return Fitted.modelOf(&e).at(depth)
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
