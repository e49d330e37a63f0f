package cutoffs

import "github.com/plybench/plybench/scripts/internal/results"

// Trial is a forecast of one depth of one line, with its outcome.
type Trial struct {
	results.Trial
	Board, Search string
	// Of is the test that the trial was part of.
	Of *results.Confirmed
	// Whole is the seconds that the search takes, or 0 if it never ran to its end.
	Whole float64
}

// Trials returns the forecasts that were put to the test, in the order of the lines and then of their running.
func (o *Findings) Trials() (all []Trial) {
	for _, line := range o.Lines() {
		for _, c := range line.Confirmations {
			for _, trial := range c.Trials {
				all = append(all, Trial{trial, line.Board, line.Label, &c, line.wholeTime(trial)})
			}
		}
	}
	return all
}

// wholeTime turns to the line's samples for a trial that was stopped.
func (l Line) wholeTime(t results.Trial) float64 {
	if t.Finished {
		return t.Seconds
	}
	if p, ok := l.At(t.Depth); ok {
		if whole := results.Median(p.Seconds()); whole >= t.Seconds { // or this run was a slower one
			return whole
		}
	}
	return 0
}

// InInterval reports whether the search's time is inside the forecast's interval,
// and whether that is known. It is known of a search stopped past the interval.
func (t Trial) InInterval() (inside, known bool) {
	if t.High == 0 { // it was expected to run out of memory
		return false, false
	}
	if t.Whole == 0 {
		return false, t.Seconds > t.High
	}
	return t.Low <= t.Whole && t.Whole <= t.High, true
}

// Foreseen reports whether the forecast was right about whether t fits.
func (t Trial) Foreseen() bool { return t.Of.Fits(t.Trial) == (t.Depth <= t.Of.Cutoff) }
