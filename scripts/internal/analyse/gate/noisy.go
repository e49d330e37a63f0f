package gate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

const (
	// alpha is the level of the one-sided rank test.
	alpha = 0.05
	// familyAlpha is the chance allowed that noise takes any row at all past its margin.
	familyAlpha = 0.01
	// samplesNeeded a side are the fewest that can be significant in a two-sided test.
	samplesNeeded = 4
	// glaring is a factor that is never let through as noise.
	glaring = 2
	// fewestForDrift is how many rows it takes to tell drift from a change.
	fewestForDrift = 8
	// mostDrift bounds the drift, as a multiple of the spread within a row. Rows that scatter
	// more than that between two runs on a steady machine have really changed.
	mostDrift = 2
	// rounding keeps a chance that equals a level from falling on either side of it by accident.
	rounding = 1e-9
)

// noisy is a metric, such as a time or a rate, whose samples differ from run to run.
type noisy struct {
	row           *Row
	before, after []float64
	unit          results.Unit
	// threshold is the worsening that is let through, as a fraction.
	threshold float64
}

// worsening is the logarithm of the factor by which the median got worse.
func (m noisy) worsening() float64 {
	old, fresh := m.row.Old, m.row.New
	var rise float64
	switch {
	case old > 0 && fresh > 0:
		rise = math.Log(fresh / old)
	case old != fresh: // from zero it is infinite
		rise = math.Copysign(math.Log1p(math.Abs((fresh-old)/old)), fresh-old)
	}
	if m.unit.Better == bench.Higher {
		return -rise
	}
	return rise
}

// spread is the standard deviation of a sample as a fraction of the median, judged in a
// way that ignores outliers. It is 0 if there are too few samples to tell.
func (m noisy) spread() float64 {
	var deviations []float64
	for _, side := range [][]float64{m.before, m.after} {
		if median := results.Median(side); median != 0 {
			for _, x := range side {
				deviations = append(deviations, (x-median)/median)
			}
		}
	}
	n := float64(len(deviations))
	if n <= 2 {
		return 0
	}
	return robustDeviation(deviations) * n / (n - 2) // each side's own median lies too close to its samples
}

// robustDeviation is the median size of deviations, scaled to match a normal standard deviation.
func robustDeviation(deviations []float64) float64 {
	sizes := make([]float64, len(deviations))
	for i, d := range deviations {
		sizes[i] = math.Abs(d)
	}
	return results.Median(sizes) / distuv.UnitNormal.Quantile(0.75)
}

// standardError is that of the worsening, if a sample has the given spread.
func (m noisy) standardError(spread float64) float64 {
	return spread * math.Sqrt(math.Pi/2*(1/float64(len(m.before))+1/float64(len(m.after))))
}

// enoughSamples reports whether the rank test could have found a change in either direction.
func (m noisy) enoughSamples() bool {
	return 2*math.Exp(-logChoose(len(m.before)+len(m.after), len(m.after))) <= alpha+rounding
}

// noise is what all the rows of one unit show of the machine.
type noise struct {
	// spread is that of the typical row, and drift how far rows scatter between the two runs.
	spread, drift float64
}

func noiseOf(metrics []noisy) noise {
	var spreads, changes []float64
	for _, m := range metrics {
		if change := m.worsening(); m.enoughSamples() && !math.IsInf(change, 0) {
			spreads, changes = append(spreads, m.spread()), append(changes, change)
		}
	}
	n := noise{spread: results.Median(spreads)}
	if len(changes) >= fewestForDrift {
		common := results.Median(changes) // a change that all share is not excused as drift
		for i := range changes {
			changes[i] -= common
		}
		n.drift = min(robustDeviation(changes), mostDrift*n.spread)
	}
	return n
}

// judgeNoisy gives each row its verdict. The more rows there are, the further one of them
// strays by chance, so the margin grows with their number. Correcting p alone would leave
// six samples a side unable to show any change among fifty benchmarks, however large.
func judgeNoisy(metrics []noisy) {
	rows, byUnit := float64(len(metrics)), map[string][]noisy{}
	for _, m := range metrics {
		m.row.Noisy = true
		byUnit[m.row.Unit] = append(byUnit[m.row.Unit], m)
	}
	z := distuv.UnitNormal.Quantile(1 - familyAlpha/max(1, rows))
	for _, alike := range byUnit {
		n := noiseOf(alike)
		for _, m := range alike {
			p, margin := m.chance(), z*max(n.drift, m.standardError(max(m.spread(), n.spread)))
			if p <= alpha+rounding || m.enoughSamples() {
				m.row.P, m.row.Noise = new(min(1, 2*p)), new(math.Expm1(min(margin, math.Log(1e6)))) // JSON has no infinity
			}
			// A p that survives Bonferroni's correction has ruled out the row's own noise already.
			if 2*p*rows <= alpha {
				margin = z * n.drift
			}
			m.judge(p, margin)
		}
	}
}

// chance is the one-sided p of a change in the direction that the median took.
func (m noisy) chance() float64 {
	if m.row.New < m.row.Old {
		return rankTest(m.after, m.before)
	}
	return rankTest(m.before, m.after)
}

// judge takes the margin of noise as the logarithm of a factor.
func (m noisy) judge(p, margin float64) {
	row, change, allowed := m.row, m.worsening(), math.Log1p(m.threshold)
	significant := p <= alpha+rounding
	tooMuch := max(math.Log(glaring), allowed)
	switch {
	case significant && change > max(allowed, margin):
		row.Verdict, row.Reason = Regression, m.fault()
	case !m.enoughSamples():
		row.Verdict, row.Reason, row.glaring = Undecided, tooFewSamples, change > tooMuch
	case significant && -change > max(allowed, margin):
		row.Verdict = Better
	case change > tooMuch || change+margin > tooMuch && margin > tooMuch:
		row.Verdict, row.Reason, row.glaring = Undecided, tooNoisy, change > tooMuch
	case change > allowed && significant:
		row.Verdict, row.Reason = Pass, "within the noise"
	case change > allowed:
		row.Verdict, row.Reason = Pass, "not significant"
	default:
		row.Verdict = Pass
	}
}

// The reasons for which a noisy row is undecided.
const (
	tooFewSamples = "too few samples"
	tooNoisy      = "too noisy"
)

func (m noisy) fault() string {
	switch {
	case m.unit.DependsOnMachine():
		return "slower"
	case m.unit.Better == bench.Higher:
		return "lower"
	}
	return "higher"
}

func varies(values []float64) bool { return slices.Min(values) != slices.Max(values) }
