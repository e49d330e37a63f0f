// Package probe is the quick way to a forecast: it measures a little of one series, ours or
// the user's, and returns the lines that a sweep would have recorded.
package probe

import (
	"cmp"
	"context"
	"time"

	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Spend returns the time that a probe gets: that of the options, or else the default. theirs is nil
// for a built-in search. A user's program can only be run, and not sampled, so it gets as long as
// many positions do.
func Spend(entry plan.Entry, theirs *given.Program, options estimate.Options) time.Duration {
	if entry.WholeGame || entry.Set != nil || theirs != nil {
		return cmp.Or(options.Spend, wholegame.DefaultSpend(options.Budget))
	}
	return cmp.Or(options.Spend, estimate.DefaultSpend(options.Budget))
}

// Run surveys a series, and returns the lines that a sweep would have recorded. memory
// bounds a search that holds its tree. A Spend of zero means the default.
func Run(ctx context.Context, entry plan.Entry, options estimate.Options, memory int64) (lines string, err error) {
	lines = results.Lines(entry.Note())
	entry.Method.TreeBytes = memory
	options.Spend = Spend(entry, nil, options)
	if entry.Set != nil {
		survey, err := wholegame.OfSet(ctx, entry.Spec, entry.Set, options)
		if err != nil {
			return "", err
		}
		return lines + results.Lines(results.Note{Series: entry.Name, Estimates: survey.Estimates(options.Budget.Seconds())}), nil
	}
	forOne := options
	if entry.WholeGame { // the one position takes its time out of that for the games
		forOne.Spend = min(estimate.DefaultSpend(options.Budget), options.Spend/8)
		options.Spend -= forOne.Spend
	}
	findings, err := estimate.Run(ctx, entry.Spec, forOne)
	lines += findings.Lines(entry.Name)
	if err != nil || !entry.WholeGame {
		return lines, err
	}
	survey, err := wholegame.OfGames(ctx, entry.Spec, options)
	if err != nil {
		return "", err
	}
	return lines + results.Lines(results.Note{Series: entry.Name, Game: survey.Costs(options.Budget.Seconds(), survey.Fitted())}), nil
}
