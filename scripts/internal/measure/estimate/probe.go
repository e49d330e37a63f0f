package estimate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// ProbeSpend returns the time that a probe gets: that of the options, or else the default. A search
// that can only be run, and not sampled, gets as long as many positions do.
func ProbeSpend(entry series.Entry, o Options) time.Duration {
	switch algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo); {
	case entry.WholeGame && !isOurs(entry): // it has games of its own to play too
		return cmp.Or(o.Spend, max(DefaultSurveySpend(o.Budget), 2*time.Second))
	case entry.WholeGame || entry.Set != nil || !isOurs(entry) || algorithm.Visits == search.OwnTree:
		return cmp.Or(o.Spend, DefaultSurveySpend(o.Budget))
	}
	return cmp.Or(o.Spend, DefaultSpend(o.Budget))
}

// Probe is the quick way to a forecast. It measures a little of a series, and returns the lines
// that a sweep would have recorded, so that a live forecast is made as one from a file is.
func Probe(ctx context.Context, entry series.Entry, o Options, meter *progress.Meter) (lines string, err error) {
	o.Spend = ProbeSpend(entry, o)
	note, forOne := results.Note{Series: entry.Name}, o
	if entry.WholeGame { // the one position takes its time out of that for the games
		forOne.Spend /= 8
		o.Spend -= forOne.Spend
	}
	if entry.Set != nil {
		note.Estimates, err = OfSet(ctx, entry, o)
	} else {
		lines, err = probePosition(ctx, entry, forOne, &note, meter)
	}
	if err == nil && entry.WholeGame {
		note.Game, err = OfGames(ctx, entry, o)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", entry.Label(), err)
	}
	return results.Lines(entry.Note()) + lines + results.Lines(note), nil
}

// fewestDepths are measured if the budget allows at all, as there is no growth to be seen in fewer.
const fewestDepths = 3

// probePosition returns the samples of the first depths, and gives the note any stop and estimates.
func probePosition(ctx context.Context, entry series.Entry, o Options, note *results.Note, meter *progress.Meter) (lines string, err error) {
	if err := warmUp(ctx, entry); err != nil {
		return "", err
	}
	// The searches give only the pace of a tree that can be sampled, and all that is known of any other.
	measuring := o.Spend * 7 / 8
	switch algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo); {
	case isOurs(entry) && algorithm.Visits == search.WholeTree:
		measuring = o.Spend / 2
	case isOurs(entry) && algorithm.Visits == search.AlphaBetaTree:
		measuring = o.Spend / 8
	}
	start, d, warned := o.Clock.Now(), entry.Deepenings()[0], false
	err = series.Policy{
		Repeat: min(o.Spend/200, time.Millisecond) + 1,
		Allow: func(d *series.Deepening, depth int) (time.Duration, *results.Stop) {
			next, predicted := forecast.Predict(d.Evidence, depth)
			left := measuring - o.Clock.Since(start)
			switch limit := max(left+measuring/2, time.Millisecond); { // a search that runs a little over is worth finishing
			case (depth <= fewestDepths || !predicted) && left > -max(o.Budget, 5*time.Second):
				return max(limit, o.Budget), nil
			case next.Seconds > left.Seconds():
				return 0, nil
			default:
				return limit, nil
			}
		},
		Keep: func(_ *series.Deepening, outcome *series.Outcome) error {
			if outcome.Sampled() {
				lines += outcome.ResultLine(entry.Name, "", 0)
			}
			if outcome.Sampled() && outcome.Warning != "" && !warned {
				warned = true
				meter.Say("warning: %s: %s", entry.Label(), outcome.Warning)
			}
			return nil
		},
	}.Deepen(ctx, d)
	switch note.Stop = d.Stop; {
	case err != nil || d.Stop != nil && d.Stop.Reason == results.Complete:
	case len(d.Measured) == 0 && d.Stop.Reason == results.Failed:
		err = fmt.Errorf("it failed at depth %d: %s", d.Stop.Depth, d.Stop.Detail)
	default:
		o.Spend = max(o.Spend-o.Clock.Since(start), o.Spend/10)
		note.Estimates, err = OfPosition(ctx, entry, d.Measured, o)
	}
	return lines, err
}
