package survey

import (
	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Findings are what a survey measured and what it estimated.
type Findings struct {
	// Samples are at depths 1, 2 and so on.
	Samples   []bench.Sample
	Estimates []record.Estimate
}

// Lines returns the findings as part of a results file, so that a live forecast
// is made in the same way as one from a file.
func (f Findings) Lines(series string) string {
	var lines string
	note := record.Note{Series: series, Estimates: f.Estimates}
	for _, s := range f.Samples {
		lines += record.ResultLine(record.NameAt(series, s.Depth), s.Runs, record.Readings(s))
		if s.Complete {
			note.Stop = record.CompleteAt(s.Depth)
		}
	}
	return lines + record.Lines(note)
}
