// Package probe is the quick way to a forecast: it measures a little of each series in
// this process, with no file.
package probe

import (
	"cmp"
	"context"

	"github.com/plybench/plybench/scripts/internal/analyse/tail"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Run surveys a series, and returns the lines that a sweep would have recorded. memory
// bounds a search that holds its tree. A Spend of zero means the default.
func Run(ctx context.Context, entry plan.Entry, options estimate.Options, memory int64) (lines string, err error) {
	lines = results.Lines(entry.Note())
	entry.Method.TreeBytes = memory
	forOne := options
	if entry.Set != nil || entry.WholeGame {
		options.Spend, forOne.Spend = cmp.Or(options.Spend, wholegame.DefaultSpend(options.Budget)), 0
	}
	if entry.Set != nil {
		survey, err := wholegame.OfSet(ctx, entry.Spec, entry.Set, options)
		if err != nil {
			return "", err
		}
		return lines + results.Lines(results.Note{Series: entry.Name, Estimates: survey.Estimates(options.Budget.Seconds())}), nil
	}
	forOne.Spend = cmp.Or(forOne.Spend, estimate.DefaultSpend(options.Budget))
	if entry.WholeGame { // the one position takes its time out of that for the games
		forOne.Spend = min(forOne.Spend, options.Spend/8)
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
	return lines + results.Lines(results.Note{Series: entry.Name, Game: survey.Costs(options.Budget.Seconds(), tail.Fitted[survey.Visits])}), nil
}
