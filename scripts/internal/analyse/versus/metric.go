package versus

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Metric is one series against its base in one unit.
type Metric struct {
	Unit string `json:"unit"`
	// Value and BaseValue are the medians of the samples. Over a set, each sample sums up the
	// positions that both finished.
	Value     float64 `json:"value"`
	BaseValue float64 `json:"base_value"`
	// Ratio has a 95% interval. Only figures above zero have a ratio, so it is 0 if there are none.
	Ratio float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// NoRatio counts the positions that both finished, and that have none.
	NoRatio int    `json:"no_ratio,omitempty"`
	Verdict string `json:"verdict"`

	byPosition map[int]float64
	turns      int
}

// ratioIn compares two benchmarks on the same positions. Over a set, the interval is over positions. On one position it is over the samples.
func ratioIn(unit results.Unit, own, other *results.Benchmark) Metric {
	m := Metric{Unit: unit.Name, Value: own.Median(unit.Name), BaseValue: other.Median(unit.Name), byPosition: map[int]float64{}}
	pairs := pairUp(own.Readings(unit.Name), other.Readings(unit.Name))
	var logs []float64
	values, baseValues := own.ByPosition(unit.Name), other.ByPosition(unit.Name)
	for _, n := range slices.Sorted(maps.Keys(values)) {
		switch base, both := baseValues[n]; {
		case values[n] > 0 && base > 0:
			m.byPosition[n] = values[n] / base
			logs = append(logs, math.Log(m.byPosition[n]))
		case both:
			m.NoRatio++
		}
	}
	if !own.OverSet {
		logs = meansBy(pairs, func(p pair) int { return p.round })
	}
	if len(logs) == 0 || len(pairs) == 0 {
		m.Verdict = cannotTell
		return m
	}
	centre, margin := student(logs)
	m.Ratio, m.Low, m.High = math.Exp(centre), math.Exp(centre-margin), math.Exp(centre+margin)
	if unit.DependsOnMachine() {
		m.allowForDrift(pairs, own.OverSet)
	}
	m.Verdict = m.verdict(unit, len(logs))
	return m
}

const cannotTell = "cannot tell"

// verdict takes how many ratios the interval rests on.
func (m Metric) verdict(unit results.Unit, ratios int) string {
	lower, higher := "lower", "higher"
	switch {
	case unit.Name == bench.UnitTime:
		lower, higher = "quicker", "slower"
	case unit.Better == bench.Lower:
		lower, higher = "better", "worse"
	case unit.Better == bench.Higher:
		lower, higher = "worse", "better"
	}
	switch {
	case ratios == 1 && m.turns <= 1 && (!unit.Exact || unit.DependsOnMachine()):
		return "one sample"
	case m.NoRatio > 0 && (m.Value < m.BaseValue) != (m.Ratio < 1): // those that have no ratio tell another story
		return cannotTell
	case m.High < 1:
		return lower
	case m.Low > 1:
		return higher
	case m.Low == m.High && m.Value == m.BaseValue:
		return "the same"
	}
	return cannotTell
}

// student returns the mean of values, and half the width of its 95% interval, which is 0 for one value.
func student(values []float64) (mean, margin float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	if n := float64(len(values)); n > 1 {
		margin = distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(deviation, n)
	}
	return mean, margin
}
