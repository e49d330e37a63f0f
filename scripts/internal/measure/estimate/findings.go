package estimate

import (
	"time"

	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Findings are what a survey measured and what it estimated.
type Findings struct {
	// Samples are at depths 1, 2 and so on.
	Samples   []series.Outcome
	Stop      *results.Stop
	Estimates []results.Estimate
	Game      *results.GameCosts
}

// Lines returns the findings as part of a results file, so that a live forecast
// is made in the same way as one from a file.
func (f Findings) Lines(name string) (lines string) {
	for _, s := range f.Samples {
		lines += s.ResultLine(name, "", 0)
	}
	return lines + results.Lines(results.Note{Series: name, Stop: f.Stop, Estimates: f.Estimates, Game: f.Game})
}

// expectsToEndWithin reports whether a depth past those measured is expected to be complete, and to fit a budget.
func (f Findings) expectsToEndWithin(budget time.Duration) bool {
	if len(f.Estimates) <= len(f.Samples) {
		return false
	}
	measured, last := f.Samples[len(f.Samples)-1], f.Estimates[len(f.Estimates)-1]
	return last.Complete && last.Nodes/measured.Nodes()*measured.Seconds() < budget.Seconds()
}
