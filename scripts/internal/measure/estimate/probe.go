package estimate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// ProbeSpend returns the time that a probe gets: that of the options, or else the default. A user's
// program can only be run, and not sampled, so it gets as long as many positions do.
func ProbeSpend(entry series.Entry, o Options) time.Duration {
	if entry.WholeGame || entry.Set != nil || !isOurs(entry) {
		return cmp.Or(o.Spend, DefaultSurveySpend(o.Budget))
	}
	return cmp.Or(o.Spend, DefaultSpend(o.Budget))
}

// Probe is the quick way to a forecast. It measures a little of a series, and returns the lines
// that a sweep would have recorded.
func Probe(ctx context.Context, entry series.Entry, o Options, meter *progress.Meter) (lines string, err error) {
	o.Spend = ProbeSpend(entry, o)
	var found Findings
	switch {
	case entry.Set != nil && (entry.State == nil || !entry.TakesDepth()):
		lines, err = measureSet(ctx, entry, o, meter)
	case entry.Set != nil:
		found.Estimates, err = OfSet(ctx, entry, o)
	default:
		forOne := o
		if entry.WholeGame { // the one position takes its time out of that for the games
			forOne.Spend = o.Spend / 5
			if isOurs(entry) {
				forOne.Spend = min(DefaultSpend(o.Budget), o.Spend/8)
			}
			o.Spend -= forOne.Spend
		}
		found, err = ProbePosition(ctx, entry, forOne)
	}
	if i := slices.IndexFunc(found.Samples, func(s series.Outcome) bool { return s.Warning != "" }); i >= 0 {
		meter.Say("warning: %s: %s", entry.Label(), found.Samples[i].Warning)
	}
	if err == nil && entry.WholeGame {
		found.Game, err = OfGames(ctx, entry, o)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", entry.Label(), err)
	}
	return results.Lines(entry.Note()) + lines + found.Lines(entry.Name), nil
}

// ProbePosition measures the first depths of one position, and estimates the rest.
func ProbePosition(ctx context.Context, entry series.Entry, o Options) (f Findings, err error) {
	if isOurs(entry) {
		return probeOurs(ctx, entry, o)
	}
	start := o.Clock.Now()
	f, known, err := measureTheirs(ctx, entry, o.Spend*3/4, o)
	if err == nil && (f.Stop == nil || f.Stop.Reason != results.Complete) {
		o.Spend = min(max(o.Spend-o.Clock.Since(start), o.Spend/8), o.Spend/3)
		f.Estimates, err = OfPosition(ctx, entry, known.Measured, o)
	}
	return f, err
}

// isOurs reports whether the tree of a search can be sampled. For any other, one of ours is a [proxy].
func isOurs(entry series.Entry) bool { return entry.Program.Traits().FromCatalog }

// OfPosition estimates the depths past those that were measured. Like the next two, it returns
// nothing where no tree of ours can stand for the series.
func OfPosition(ctx context.Context, entry series.Entry, measured []forecast.Measurement, o Options) ([]results.Estimate, error) {
	switch {
	case isOurs(entry):
		found, err := probeOurs(ctx, entry, o)
		return found.Estimates, err
	case entry.State == nil || !entry.TakesDepth():
		return nil, nil
	}
	return proxy{entry, o}.ofPosition(ctx, measured)
}

// OfSet estimates what 19 positions in 20 of a set keep within.
func OfSet(ctx context.Context, entry series.Entry, o Options) ([]results.Estimate, error) {
	switch {
	case entry.State == nil || !entry.TakesDepth():
		return nil, nil
	case !isOurs(entry):
		return proxy{entry, o}.ofSet(ctx)
	}
	survey, err := surveySet(ctx, entry, o)
	if err != nil {
		return nil, err
	}
	return survey.Estimates(o.Budget.Seconds()), nil
}

// OfGames finds what the moves of whole games cost.
func OfGames(ctx context.Context, entry series.Entry, o Options) (*results.GameCosts, error) {
	switch {
	case !entry.TakesDepth():
		return nil, nil
	case !isOurs(entry):
		return proxy{entry, o}.ofGames(ctx)
	}
	survey, err := SurveyGames(ctx, entry, o)
	if err != nil {
		return nil, err
	}
	return survey.Costs(o.Budget.Seconds(), survey.Fitted()), nil
}
