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
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// deadline is in budgets. It leaves room to see by how much a forecast missed.
const deadline = 2

// Confirmation is what came of testing the forecast of one series.
type Confirmation struct {
	results.Confirmed
	series  string
	samples string        // a result line for each trial that finished
	stop    *results.Stop // if a trial found the series complete
}

// Lines returns c as lines of a results file. Its samples count as any others do,
// so that a later forecast does not repeat a miss.
func (c *Confirmation) Lines() string {
	return c.samples + results.Lines(results.Note{Series: c.series, Confirmed: &c.Confirmed, Stop: c.stop})
}

// Run runs the cutoff that was forecast for s, and the next depth.
func Run(ctx context.Context, s *results.Series, f forecast.Forecast, budget time.Duration, meter *progress.Meter) (*Confirmation, error) {
	spec, err := plan.Recorded(s)
	if err != nil {
		return nil, err
	}
	if here := machine.This(); s.Machine != here {
		return nil, fmt.Errorf("%s was measured on %s, and this is %s", results.Label(s.Name), s.Machine, here)
	}
	var supervisor process.Supervisor
	defer supervisor.Close()

	c := &Confirmation{Confirmed: results.Confirmed{Budget: budget.Seconds(), Cutoff: f.Cutoff}, series: s.RecordedName()}
	limit := deadline * budget
	searches := sampler.BuiltIn{Supervisor: &supervisor, Limits: process.Limits{Time: limit, Memory: min(s.Run.Settings.Memory, machine.Memory()/2)}}
	if same, err := searches.SameCounts(ctx, spec, s); err != nil || !same {
		return nil, cmp.Or(err, fmt.Errorf("%s visits other nodes now than when it was measured, by plybench %s; sweep it again", results.Label(s.Name), s.Program.Commit))
	}
	for _, depth := range []int{f.Cutoff, f.Cutoff + 1} {
		d, ok := f.At(depth)
		if !ok || depth > f.Cutoff && f.Complete {
			continue
		}
		meter.Update(fmt.Sprintf("confirming %s, depth %d", results.Label(s.Name), depth), time.Duration(min(d.Seconds, limit.Seconds())*float64(time.Second)))
		o, err := searches.Sample(ctx, plan.Entry{Spec: spec}, depth, nil)
		if err != nil {
			return nil, err
		}
		trial := results.Trial{Depth: depth, Forecast: d.Seconds, Low: d.Low, High: d.High, Repeat: d.Measured, Finished: o.Metrics != nil}
		switch {
		case trial.Finished:
			trial.Seconds, trial.Nodes = o.Value(bench.UnitTime)/1e9, o.Value(bench.UnitNodes)
			c.keep(o, depth, s.Points[0].Suffix)
		case o.Stop.Reason == results.Failed:
			return nil, errors.New(o.Stop.Detail)
		default:
			trial.Seconds, trial.Nodes, trial.OutOfMemory = o.Stop.Seconds, o.Nodes, o.Stop.Reason == results.OutOfMemory
		}
		c.Trials = append(c.Trials, trial)
	}
	return c, nil
}

func (c *Confirmation) keep(o sampler.Outcome, depth int, suffix string) {
	if o.Stop != nil { // the work was that of the first complete depth
		c.stop, depth = o.Stop, o.Stop.Depth
	}
	c.samples += results.ResultLine(results.NameAt(c.series, depth)+suffix, o.Runs, o.Metrics)
}
