package gate

import (
	"fmt"
	"math"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// judgeUnchanging is for a metric that must stay as it is in every sample. Over a set, that is
// on every position, as two changes could cancel out in the mean.
func judgeUnchanging(row *Row, p pair, why string) {
	old := p.before.ByPosition(row.Unit)
	for _, r := range p.after.Readings(row.Unit) {
		if was, known := old[r.Position]; known && r.Value != was {
			if r.Position > 0 {
				why += fmt.Sprint(", first seen on position ", r.Position)
			}
			row.Old, row.New, row.Verdict, row.Reason = was, r.Value, Regression, why
			return
		}
	}
}

// judgeExact is for a metric that may improve. Its worst sample counts.
func judgeExact(row *Row, after []float64, better bench.Direction, tolerance float64) {
	row.New = slices.Max(after)
	worsening := row.New - row.Old
	if better == bench.Higher {
		row.New = slices.Min(after)
		worsening = row.Old - row.New
	}
	switch {
	case worsening > tolerance*math.Abs(row.Old)*(1+rounding):
		row.Verdict, row.Reason = Regression, "an exact metric got worse"
	case worsening > 0:
		row.Reason = "within the tolerance"
	case worsening < 0:
		row.Verdict = Better
	}
}

// strayAllocations is the most that the runtime is expected to make for itself during
// one sample of a sweep, which is taken in a process that has only just started.
const strayAllocations = 32

// judgeAllocations lets through no more than what the samples show to be jitter.
func judgeAllocations(row *Row, p pair, before, after []float64) {
	jitter := usualRange(before)
	if widest := max(jitter, usualRange(after)); widest > 0 { // a few samples understate the true range
		jitter = max(jitter, 1, min(3*widest, row.Old/100))
	}
	if p.threads() > 1 { // what a goroutine needs is reused or not, by chance
		jitter = max(jitter, row.Old/100) + float64(p.threads())
	}
	for _, b := range []*results.Benchmark{p.before, p.after} {
		if b.Run != nil {
			jitter = max(jitter, float64(strayAllocations/max(1, b.Iterations)))
		}
	}
	switch {
	case row.New-row.Old > jitter && row.New-row.Old >= 1:
		row.Verdict, row.Reason = Regression, "a new allocation"
	case row.Old-row.New > jitter && row.Old-row.New >= 1:
		row.Verdict = Better
	}
}

// usualRange leaves out the highest of several samples, as the runtime adds an allocation to one now and then.
func usualRange(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	if len(sorted) >= samplesNeeded {
		sorted = sorted[:len(sorted)-1]
	}
	return sorted[len(sorted)-1] - sorted[0]
}
