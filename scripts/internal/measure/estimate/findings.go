package estimate

import (
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Findings are what a survey measured and what it estimated.
type Findings struct {
	// Samples are at depths 1, 2 and so on.
	Samples   []bench.Sample
	Estimates []results.Estimate
}

// Lines returns the findings as part of a results file, so that a live forecast
// is made in the same way as one from a file.
func (f Findings) Lines(series string) string {
	var lines string
	note := results.Note{Series: series, Estimates: f.Estimates}
	for _, s := range f.Samples {
		lines += results.ResultLine(results.NameAt(series, s.Depth), s.Runs, s.Metrics())
		if s.Complete {
			note.Stop = results.CompleteAt(s.Depth)
		}
	}
	return lines + results.Lines(note)
}

// expectsToEndWithin reports whether a depth past those measured is expected to be complete, and to fit a budget.
func (f Findings) expectsToEndWithin(budget time.Duration) bool {
	if len(f.Estimates) <= len(f.Samples) {
		return false
	}
	measured, last := f.Samples[len(f.Samples)-1], f.Estimates[len(f.Estimates)-1]
	return last.Complete && last.Nodes/float64(measured.Nodes)*measured.Seconds() < budget.Seconds()
}
