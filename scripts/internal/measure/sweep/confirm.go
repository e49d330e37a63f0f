package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// deadline is in budgets. It leaves room to see by how much a forecast missed.
const deadline = 2

// Confirmation puts the forecast of a recorded series to the test, by running the search. What it finds is added to the series.
type Confirmation struct {
	series *results.Series
	entry  series.Entry
	budget time.Duration
	// keep is given lines for a results file.
	keep  func(lines string) error
	meter *progress.Meter
}

// Confirm checks that s can be run here as it was measured, by one of the named programs.
func Confirm(ctx context.Context, s *results.Series, named []*programs.Program, budget time.Duration, keep func(lines string) error, meter *progress.Meter) (*Confirmation, error) {
	entry, err := series.Recorded(s, named)
	if err != nil {
		return nil, err
	}
	if here := machine.This(); s.Machine != here {
		return nil, fmt.Errorf("%s was measured on %s, and this is %s", results.Label(s.Name), s.Machine, here)
	}
	if same, err := isSameSearch(ctx, entry, s, deadline*budget); err != nil || !same {
		return nil, cmp.Or(err, fmt.Errorf("%s visits other nodes now than when it was measured, by plybench %s; sweep it again", results.Label(s.Name), s.Program.Commit))
	}
	return &Confirmation{s, entry, budget, keep, meter}, nil
}

// OnePosition runs the cutoff that was forecast, and the next depth. Its samples count
// as any others do, so that a later forecast does not repeat a miss.
func (c *Confirmation) OnePosition(ctx context.Context, f forecast.Forecast) error {
	if c.entry.Set != nil {
		return fmt.Errorf("%s is over a set; to run its depths, sweep it with --from %d --to %d", c.entry.Label(), f.Cutoff, f.Cutoff+1)
	}
	note := results.Note{Series: c.entry.Name, Confirmed: &results.Confirmed{Budget: c.budget.Seconds(), Cutoff: f.Cutoff}}
	var samples string
	err := series.Policy{
		From: f.Cutoff, To: f.Cutoff + 1, Isolate: true, Repeat: sampleTime,
		Allow: func(_ *series.Deepening, depth int) (time.Duration, *results.Stop) {
			expected, known := f.At(depth)
			if !known && depth != f.OutOfMemoryAt || depth > f.Cutoff && f.Complete {
				return 0, nil
			}
			c.meter.Update(fmt.Sprintf("confirming %s, depth %d", c.entry.Label(), depth), time.Duration(min(expected.Seconds, deadline*c.budget.Seconds())*float64(time.Second)))
			return deadline * c.budget, nil
		},
		Keep: func(_ *series.Deepening, o *series.Outcome) error {
			expected, _ := f.At(o.Cutoff)
			note.Confirmed.Trials = append(note.Confirmed.Trials, results.Trial{
				Depth: o.Cutoff, Forecast: expected.Seconds, Low: expected.Low, High: expected.High, Repeat: expected.Measured,
				Finished: o.Sampled(), Seconds: o.Seconds(), Nodes: o.Nodes(), OutOfMemory: o.Fault == runner.OutOfMemory,
			})
			if sample := *o; o.Sampled() {
				if o.Stop != nil { // the work was that of the first complete depth
					note.Stop, sample.Cutoff = o.Stop, o.Stop.Depth
				}
				samples += sample.ResultLine(c.entry.Name, c.series.Points[0].Suffix, 0)
			} else if o.Stop.Reason == results.Failed {
				return errors.New(o.Stop.Detail)
			}
			o.Stop = nil // each of the two is a trial of its own
			return nil
		},
	}.Deepen(ctx, c.entry.Deepenings()...)
	if err != nil {
		return err
	}
	c.series.Confirmations = append(c.series.Confirmations, *note.Confirmed)
	return c.keep(samples + results.Lines(note))
}

// gameSeed is that of the openings of real games. Those of a second test carry on from the first's.
const gameSeed = 1

// Games plays real games at the game cutoff, and keeps each as it ends.
func (c *Confirmation) Games(ctx context.Context, f *forecast.Game, games int) error {
	depth := max(f.Cutoff, 1)
	expected, _ := f.At(depth)
	const movesWorth = 3 // a usual game takes about so many of the longest moves of a hard one
	start, first := time.Now(), len(c.series.Played)
	for n := range games {
		each := (time.Since(start).Seconds() + movesWorth*expected.Seconds) / float64(n+1)
		c.meter.Update(fmt.Sprintf("%s at depth %d, game %d of %d", c.entry.Label(), depth, n+1, games), time.Duration(each*float64(games-n)*float64(time.Second)))
		request := c.entry.Request(depth, deadline*c.budget)
		request.Isolate = true
		game, err := estimate.SelfPlay(ctx, c.entry.Program, request, gameSeed, first+n)
		if err != nil {
			return err
		}
		played := game.Note(depth)
		played.Budget = c.budget.Seconds()
		c.series.Played = append(c.series.Played, *played)
		f.Played = c.series.Played
		if err := c.keep(results.Lines(results.Note{Series: c.entry.Name, Played: played})); err != nil {
			return err
		}
	}
	return nil
}
