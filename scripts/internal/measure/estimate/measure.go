package estimate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// minMeasured is the fewest depths that are measured, if time allows at all.
const minMeasured = 2

// warmUp has a built-in search make its table, so that this takes none of the time that is shared out.
func warmUp(ctx context.Context, entry series.Entry) error {
	_, err := entry.Program.Search(ctx, entry.Request(0, 0))
	return err
}

// measureOurs runs a built-in search at rising depths for about the given time.
func measureOurs(ctx context.Context, entry series.Entry, spend time.Duration, now clock.Clock) (samples []series.Outcome, err error) {
	if err := warmUp(ctx, entry); err != nil {
		return nil, err
	}
	start := now.Now()
	err = series.Policy{
		Repeat: min(spend/200, time.Millisecond) + 1,
		Allow: func(*series.Deepening, int) (time.Duration, *results.Stop) {
			left := spend - now.Since(start)
			if len(samples) >= minMeasured && nextSeconds(samples) > left.Seconds() {
				return 0, nil
			}
			return max(left+spend/2, time.Millisecond), nil // a search that runs a little over is worth finishing
		},
		Keep: func(_ *series.Deepening, o *series.Outcome) error {
			if o.Sampled() {
				samples = append(samples, *o)
			} else if !o.PassedLimit() {
				return errors.New(o.Detail)
			}
			return nil
		},
	}.Deepen(ctx, entry.Deepenings()...)
	return samples, err
}

// nextSeconds guesses the time of the next depth from the last step of its parity.
func nextSeconds(samples []series.Outcome) float64 {
	n := len(samples)
	step := max(n-2, 1)
	return samples[n-1].Seconds() * samples[step].Nodes() / samples[step-1].Nodes()
}

// fewestDepths of a user's program are measured if the budget allows at all, as there is no growth to be seen in fewer.
const fewestDepths = 3

// measureTheirs runs a user's program at rising depths for about the given time.
func measureTheirs(ctx context.Context, entry series.Entry, spend time.Duration, o Options) (f Findings, known forecast.Evidence, err error) {
	until, d := o.Clock.Now().Add(spend), entry.Deepenings()[0]
	err = series.Policy{
		Allow: func(d *series.Deepening, depth int) (time.Duration, *results.Stop) {
			next, predicted := forecast.Predict(d.Evidence, depth)
			left := o.Clock.Until(until)
			switch limit := max(left+spend/2, time.Millisecond); { // a search that runs a little over is worth finishing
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
				f.Samples = append(f.Samples, *outcome)
			}
			return nil
		},
	}.Deepen(ctx, d)
	if f.Stop = d.Stop; err == nil && len(f.Samples) == 0 && f.Stop != nil && f.Stop.Reason == results.Failed {
		err = fmt.Errorf("it failed at depth %d: %s", f.Stop.Depth, f.Stop.Detail)
	}
	return f, d.Evidence, err
}

// measureSet is for a set that cannot be surveyed. It searches all of it at rising depths, and
// returns the lines of those that it finishes.
func measureSet(ctx context.Context, entry series.Entry, o Options, meter *progress.Meter) (lines string, err error) {
	start, all := o.Clock.Now(), entry.Deepenings()
	began, pending, enough := start, "", false
	policy := series.Policy{
		PastEnd: true,
		Allow: func(d *series.Deepening, depth int) (time.Duration, *results.Stop) {
			meter.Count(fmt.Sprintf("probing %s at depth %d", entry.Label(), depth), d.Position-1, len(all))
			if enough {
				return 0, nil
			}
			return o.Budget, nil
		},
		Keep: func(d *series.Deepening, outcome *series.Outcome) error {
			depth, spent := outcome.Cutoff, o.Clock.Since(start)
			if !outcome.Sampled() && (depth == 1 || series.Crashed(*outcome.Stop)) {
				return fmt.Errorf("%s: it %s", entry.Set.Where(d.Position-1), outcome.Stop)
			}
			enough = !outcome.Sampled() || depth > fewestDepths && spent > 2*o.Spend
			if pending += outcome.ResultLine(entry.Name, "", d.Position); !enough && d.Position == len(all) {
				enough = depth >= fewestDepths && spent+2*o.Clock.Since(began) > o.Spend
				lines, pending, began = lines+pending, "", o.Clock.Now()
			}
			return nil
		},
	}
	ending := ""
	if !entry.TakesDepth() {
		policy.To, ending = 1, results.Lines(results.Note{Series: entry.Name, Stop: results.CompleteAt(1)})
	}
	err = policy.Deepen(ctx, all...)
	return lines + ending, err
}
