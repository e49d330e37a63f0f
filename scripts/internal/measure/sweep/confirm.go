package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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
	return c.try(ctx, f, f.Cutoff, f.Cutoff+1, deadline*c.budget)
}

// DepthToTry returns the depth whose real search would help to settle a one-position cutoff, or 0 if it is
// settled. That is the cutoff itself, and after it the next depth if that might fit. A forecast that is in much
// doubt is first brought nearer by the deepest depth that is sure to fit, which costs far less than an overrun.
func DepthToTry(s *results.Series, f forecast.Forecast, budget float64) int {
	const muchDoubt = 4 // plies
	for _, d := range f.Depths {
		nearer := d.Depth == f.SafeCutoff && f.Cutoff-d.Depth >= muchDoubt
		mightFit := nearer || d.Depth == f.Cutoff || d.Depth == f.Cutoff+1 && d.Low <= budget && !f.Complete && f.LimitedBy == ""
		tried := slices.ContainsFunc(s.Confirmations, func(c results.Confirmed) bool {
			return c.Budget >= budget && slices.ContainsFunc(c.Trials, func(t results.Trial) bool { return t.Depth == d.Depth })
		})
		if mightFit && !d.Measured && !tried {
			return d.Depth
		}
	}
	return 0
}

// Depth runs one depth, and stops it at the budget.
func (c *Confirmation) Depth(ctx context.Context, f forecast.Forecast, depth int) error {
	return c.try(ctx, f, depth, depth, c.budget)
}

// try runs some depths, and keeps each outcome beside its forecast.
func (c *Confirmation) try(ctx context.Context, f forecast.Forecast, from, to int, limit time.Duration) error {
	note := results.Note{Series: c.entry.Name, Confirmed: &results.Confirmed{Budget: c.budget.Seconds(), Cutoff: f.Cutoff}}
	var samples string
	err := series.Policy{
		From: from, To: to, Isolate: true, Repeat: sampleTime,
		Allow: func(_ *series.Deepening, depth int) (time.Duration, *results.Stop) {
			expected, known := f.At(depth)
			if !known && depth != f.OutOfMemoryAt || depth > f.Cutoff && f.Complete {
				return 0, nil
			}
			c.meter.Update(fmt.Sprintf("confirming %s, depth %d", c.entry.Label(), depth), time.Duration(min(expected.Seconds, limit.Seconds())*float64(time.Second)))
			return limit, nil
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
			o.Stop = nil // each is a trial of its own
			return nil
		},
	}.Deepen(ctx, c.entry.Deepenings()...)
	if err != nil {
		return err
	}
	c.series.Confirmations = append(c.series.Confirmations, *note.Confirmed)
	return c.keep(samples + results.Lines(note))
}

// Hardest searches the hardest position that was found, at the game cutoff, and stops it just past the budget.
func (c *Confirmation) Hardest(ctx context.Context, g *forecast.Game) error {
	setup := c.entry.State.Setup()
	setup.Moves = cmp.Or(g.Hardest, setup.Moves) // they begin with the series' own
	state, err := setup.Open()
	if err != nil {
		return err
	}
	hardest, limit := c.entry.From(state), c.budget+c.budget/20
	expected, _ := g.At(g.Cutoff)
	c.meter.Update(fmt.Sprintf("%s at depth %d, on its hardest position", c.entry.Label(), g.Cutoff), time.Duration(expected.Seconds*float64(time.Second)))
	o, err := series.Policy{Isolate: true, PastEnd: true}.Search(ctx, hardest.Deepenings()[0], g.Cutoff, limit)
	if err != nil {
		return err
	}
	if o.Stop != nil && o.Stop.Reason == results.Failed {
		return fmt.Errorf("it failed from %s: %s", state.Position(), o.Stop.Detail)
	}
	searched := results.PlayedGame{
		Depth: g.Cutoff, Budget: c.budget.Seconds(), Longest: o.Seconds(), Moves: setup.Moves, Ply: state.Ply(),
		Stopped: !o.Finished(), OutOfMemory: o.Fault == runner.OutOfMemory,
	}
	if o.Fault == runner.OutOfTime { // a program that was stopped may have given no time
		searched.Longest = max(searched.Longest, limit.Seconds())
	}
	return c.keep(results.Lines(results.Note{Series: c.entry.Name, Verified: &searched}))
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
		if err := c.keep(results.Lines(results.Note{Series: c.entry.Name, Played: played})); err != nil {
			return err
		}
	}
	return nil
}
