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
}

// Trials are in the order of the lines, and then of their running.
type Trials []Trial

// Trials returns the forecasts that were put to the test.
func (o *Outlook) Trials() (all Trials) {
	for _, b := range o.Boards {
		for _, line := range b.Lines {
			for _, c := range line.Confirmations {
				for _, trial := range c.Trials {
					all = append(all, Trial{trial, b.Label, line.Label, &c})
				}
			}
		}
	}
	return all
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
	case !t.Finished:
		return "over " + human.Seconds(t.Seconds)
	}
	return human.Seconds(t.Seconds)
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
		return "a miss: " + text
	case t.Repeat:
		return text + ", as measured before"
	}
	return text + ", as forecast"
}
