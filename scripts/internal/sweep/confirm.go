package sweep

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/plybench/plybench/scripts/internal/forecast"
	"github.com/plybench/plybench/scripts/internal/machine"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/supervise"
	"github.com/plybench/plybench/scripts/internal/worker"
)

// confirmDeadline is in budgets. It leaves room to see by how much a forecast missed.
const confirmDeadline = 2

// Confirmation is what came of testing the forecast of one series.
type Confirmation struct {
	record.Confirmed
	series  string
	samples string       // a result line for each trial that finished
	stop    *record.Stop // if a trial found the series complete
}

// Lines returns c as lines of a results file. Its samples count as any others do,
// so that a later forecast does not repeat a miss.
func (c *Confirmation) Lines() string {
	return c.samples + record.Lines(record.Note{Series: c.series, Confirmed: &c.Confirmed, Stop: c.stop})
}

// Confirm runs the cutoff that was forecast for s, and the next depth.
func Confirm(ctx context.Context, s *record.Series, f forecast.Forecast, budget time.Duration, meter *progress.Meter) (*Confirmation, error) {
	spec, err := specOf(s)
	if err != nil {
		return nil, err
	}
	if here := machine.This(); s.Machine != here {
		return nil, fmt.Errorf("%s was measured on %s, and this is %s", record.Label(s.Name), s.Machine, here)
	}
	supervisor, err := supervise.New()
	if err != nil {
		return nil, err
	}
	defer func() { _ = supervisor.Close() }() // the guard has nothing to lose

	c := &Confirmation{Confirmed: record.Confirmed{Budget: budget.Seconds(), Cutoff: f.Cutoff}, series: s.RecordedName()}
	memory, limit := min(s.Run.Settings.Memory, machine.Memory()/2), confirmDeadline*budget
	for _, depth := range []int{f.Cutoff, f.Cutoff + 1} {
		d, ok := f.At(depth)
		if !ok || depth > f.Cutoff && f.Complete {
			continue
		}
		meter.Update(fmt.Sprintf("confirming %s, depth %d", record.Label(s.Name), depth), time.Duration(min(d.Seconds, limit.Seconds())*float64(time.Second)))
		reply, err := worker.Ask(ctx, supervisor, worker.Request{Series: spec, Depth: depth, Limit: limit, AtLeast: sampleTime}, memory)
		if err != nil {
			return nil, err
		}
		if reply.Failure != "" {
			return nil, errors.New(reply.Failure)
		}
		trial := record.Trial{
			Depth: depth, Forecast: d.Seconds, Low: d.Low, High: d.High, Repeat: d.Measured,
			Seconds: reply.Sample.Elapsed.Seconds(), Nodes: float64(reply.Sample.Nodes),
			Finished: reply.Breach == supervise.None, OutOfMemory: reply.Breach == supervise.Memory,
		}
		if trial.Finished {
			trial.Seconds = reply.Sample.Seconds()
			c.keep(finished(reply), depth, s.Points[0].Suffix)
		}
		c.Trials = append(c.Trials, trial)
	}
	return c, nil
}

func (c *Confirmation) keep(o outcome, depth int, suffix string) {
	if o.stop != nil { // the work was that of the first complete depth
		c.stop, depth = o.stop, o.stop.Depth
	}
	c.samples += record.ResultLine(record.NameAt(c.series, depth)+suffix, o.runs, o.readings)
}
