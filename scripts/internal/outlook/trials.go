package outlook

import (
	"strconv"

	"github.com/plybench/plybench/scripts/internal/forecast"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Trial is a forecast of one depth of one line, with its outcome.
type Trial struct {
	record.Trial
	board, search string
	of            *record.Confirmed
	// whole is the seconds that the search takes, or 0 if it never ran to its end.
	whole float64
}

// Trials are in the order of the lines, and then of their running.
type Trials []Trial

// Trials returns the forecasts that were put to the test.
func (o *Outlook) Trials() (all Trials) {
	for _, b := range o.Boards {
		for _, line := range b.Lines {
			for _, c := range line.Confirmations {
				for _, trial := range c.Trials {
					all = append(all, Trial{trial, b.Label, line.Label, &c, line.wholeTime(trial)})
				}
			}
		}
	}
	return all
}

// wholeTime turns to the line's samples for a trial that was stopped.
func (l Line) wholeTime(t record.Trial) float64 {
	if t.Finished {
		return t.Seconds
	}
	if p, ok := l.At(t.Depth); ok {
		return record.Median(p.Seconds())
	}
	return 0
}

// InInterval reports whether the search's time is inside the forecast's interval,
// and whether that is known. It is known of a search stopped past the interval.
func (t Trial) InInterval() (inside, known bool) {
	if t.whole == 0 {
		return false, t.Seconds > t.High
	}
	return t.Low <= t.whole && t.whole <= t.High, true
}

// Foreseen reports whether the forecast was right about whether t fits.
func (t Trial) Foreseen() bool { return t.of.Foresaw(t.Trial) }

// Table sets each forecast beside its outcome. It names any budget but the given one.
func (all Trials) Table(budget float64) *human.Table {
	table := human.NewTable("board", "search", ">depth", ">forecast", ">90% interval", ">outcome", "verdict")
	for _, t := range all {
		expected := forecast.Depth{Measured: t.Repeat, Seconds: t.Forecast, Low: t.Low, High: t.High}
		table.Add(t.board, t.search, strconv.Itoa(t.Depth), TimeOf(expected), IntervalOf(expected), t.outcome(), t.verdict(budget))
	}
	return table
}

func (t Trial) outcome() string {
	switch {
	case t.OutOfMemory:
		return "out of memory"
	case t.whole == 0 || t.whole < t.Seconds:
		return "over " + human.Seconds(t.Seconds)
	}
	return human.Seconds(t.whole)
}

func (t Trial) verdict(budget float64) string {
	text := "does not fit"
	if t.of.Fits(t.Trial) {
		text = "fits"
	}
	if t.of.Budget != budget {
		text += " in " + human.Seconds(t.of.Budget)
	}
	switch {
	case !t.Foreseen():
		text = "a miss: " + text
	case t.Repeat:
		return text + ", as measured before"
	default:
		text += ", as forecast"
	}
	if inside, known := t.InInterval(); known && !inside && !t.Repeat {
		text += "; off the interval"
	}
	return text
}
