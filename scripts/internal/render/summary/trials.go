package summary

import (
	"strconv"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Trials sets each forecast beside its outcome. It names any budget but the given one.
func Trials(all []cutoffs.Trial, budget float64) *document.Table {
	rows := document.NewTable("board", "search", ">depth", ">forecast then", ">90% interval", ">outcome", "verdict")
	for _, t := range all {
		expected := forecast.Depth{Measured: t.Repeat, Seconds: t.Forecast, Low: t.Low, High: t.High}
		time, interval := TimeOf(expected), IntervalOf(expected)
		if t.High == 0 {
			time, interval = noRoom, ""
		}
		rows.Add(t.Board, t.Search, strconv.Itoa(t.Depth), time, interval, outcome(t), verdict(t, budget))
	}
	return rows
}

func outcome(t cutoffs.Trial) string {
	switch {
	case t.OutOfMemory:
		return noRoom
	case t.Whole == 0:
		return "over " + human.Seconds(t.Seconds)
	}
	return human.Seconds(t.Whole)
}

func verdict(t cutoffs.Trial, budget float64) string {
	text := "does not fit"
	if t.Of.Fits(t.Trial) {
		text = "fits"
	}
	if t.Of.Budget != budget {
		text += " in " + human.Seconds(t.Of.Budget)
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
