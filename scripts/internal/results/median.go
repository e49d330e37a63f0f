package results

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

// Median returns the middle of values, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return sorted[(len(sorted)-1)/2]/2 + sorted[len(sorted)/2]/2
}

// Interval returns bounds on the median of values, as benchstat computes them.
// With too few samples to reach the confidence, it returns their whole range.
func Interval(values []float64, confidence float64) (low, high float64) {
	if len(values) == 0 {
		return 0, 0
	}
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	summary := benchmath.AssumeNothing.Summary(sample, confidence)
	return max(summary.Lo, sample.Values[0]), min(summary.Hi, sample.Values[len(values)-1])
}
