// Package confirm puts a forecast to the test, by running the search.
package confirm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/analyse/gamecutoff"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// deadline is in budgets. It leaves room to see by how much a forecast missed.
const deadline = 2

// Test is the means to run a recorded series again. What it finds is added to the series.
type Test struct {
	series   *results.Series
	entry    plan.Entry
	searches sampler.Sampler
	budget   time.Duration
}

// New checks that s can be run here as it was measured. theirs is nil for a built-in search.
func New(ctx context.Context, supervisor *process.Supervisor, s *results.Series, theirs *given.Program, budget time.Duration) (*Test, error) {
	entry, err := plan.Recorded(s, theirs)
	if err != nil {
		return nil, err
	}
	if here := machine.This(); s.Machine != here {
		return nil, fmt.Errorf("%s was measured on %s, and this is %s", results.Label(s.Name), s.Machine, here)
	}
	ours := sampler.BuiltIn{Supervisor: supervisor, Limits: process.Limits{Time: deadline * budget, Memory: min(s.Run.Settings.Memory, machine.Memory()/2)}}
	if theirs == nil {
		if same, err := ours.SameCounts(ctx, entry, s); err != nil || !same {
			return nil, cmp.Or(err, fmt.Errorf("%s visits other nodes now than when it was measured, by plybench %s; sweep it again", results.Label(s.Name), s.Program.Commit))
		}
	}
	return &Test{s, entry, sampler.For(ours, theirs, false), budget}, nil
}

// OnePosition runs the cutoff that was forecast, and the next depth. It gives keep the lines
// for a results file: samples that count as any others do, so that a later forecast does
// not repeat a miss.
func (t *Test) OnePosition(ctx context.Context, f forecast.Forecast, keep func(lines string) error, meter *progress.Meter) error {
	if t.entry.Set != nil {
		return fmt.Errorf("%s is over a set; to run its depths, sweep it with --from %d --to %d", t.entry.Label(), f.Cutoff, f.Cutoff+1)
	}
	note := results.Note{Series: t.entry.Name, Confirmed: &results.Confirmed{Budget: t.budget.Seconds(), Cutoff: f.Cutoff}}
	var samples string
	for _, depth := range []int{f.Cutoff, f.Cutoff + 1} {
		d, ok := f.At(depth)
		if !ok && (depth != f.OutOfMemoryAt || depth == 0) || depth > f.Cutoff && f.Complete {
			continue
		}
		meter.Update(fmt.Sprintf("confirming %s, depth %d", t.entry.Label(), depth), time.Duration(min(d.Seconds, deadline*t.budget.Seconds())*float64(time.Second)))
		o, err := t.searches.Sample(ctx, t.entry, depth, nil)
		if err != nil {
			return err
		}
		trial := results.Trial{Depth: depth, Forecast: d.Seconds, Low: d.Low, High: d.High, Repeat: d.Measured, Finished: o.Metrics != nil}
		switch {
		case trial.Finished:
			trial.Seconds, trial.Nodes = o.Seconds(), o.Value(bench.UnitNodes)
			if o.Stop != nil { // the work was that of the first complete depth
				note.Stop, depth = o.Stop, o.Stop.Depth
			}
			samples += results.ResultLine(results.NameAt(t.entry.Name, depth)+t.series.Points[0].Suffix, o.Runs, o.Metrics)
		case o.Stop.Reason == results.Failed:
			return errors.New(o.Stop.Detail)
		default:
			trial.Seconds, trial.Nodes, trial.OutOfMemory = o.Stop.Seconds, o.Nodes, o.Stop.Reason == results.OutOfMemory
		}
		note.Confirmed.Trials = append(note.Confirmed.Trials, trial)
	}
	t.series.Confirmations = append(t.series.Confirmations, *note.Confirmed)
	return keep(samples + results.Lines(note))
}

// gameSeed is that of the openings of real games. Those of a second test carry on from the first's.
const gameSeed = 1

// Games plays real games at the game cutoff, and gives keep a line as each ends.
func (t *Test) Games(ctx context.Context, f *gamecutoff.Forecast, games int, keep func(lines string) error, meter *progress.Meter) error {
	depth := max(f.Cutoff, 1)
	expected, _ := f.At(depth)
	const movesWorth = 3 // a usual game takes about so many of the longest moves of a hard one
	start, first := time.Now(), len(t.series.Played)
	for n := range games {
		each := (time.Since(start).Seconds() + movesWorth*expected.Seconds) / float64(n+1)
		meter.Update(fmt.Sprintf("%s at depth %d, game %d of %d", t.entry.Label(), depth, n+1, games), time.Duration(each*float64(games-n)*float64(time.Second)))
		played, err := t.searches.Play(ctx, t.entry, depth, gameSeed, first+n)
		if err != nil {
			return err
		}
		played.Budget = t.budget.Seconds()
		t.series.Played = append(t.series.Played, *played)
		f.Played = t.series.Played
		if err := keep(results.Lines(results.Note{Series: t.entry.Name, Played: played})); err != nil {
			return err
		}
	}
	return nil
}
