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

// Confirm runs the cutoff that was forecast for s, and the next depth.
func Confirm(ctx context.Context, s *record.Series, f forecast.Forecast, budget time.Duration, meter *progress.Meter) (*record.Confirmed, error) {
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

	confirmed := &record.Confirmed{Budget: budget.Seconds(), Cutoff: f.Cutoff}
	memory, limit := min(s.Run.Settings.Memory, machine.Memory()/2), confirmDeadline*budget
	for _, depth := range []int{f.Cutoff, f.Cutoff + 1} {
		d, ok := f.At(depth)
		if !ok || depth > f.Cutoff && f.Complete {
			continue
		}
		meter.Update(fmt.Sprintf("confirming %s, depth %d", record.Label(s.Name), depth), time.Duration(min(d.Seconds, limit.Seconds())*float64(time.Second)))
		reply, err := worker.Ask(ctx, supervisor, worker.Request{Series: spec, Depth: depth, Limit: limit}, memory)
		if err != nil {
			return nil, err
		}
		if reply.Failure != "" {
			return nil, errors.New(reply.Failure)
		}
		confirmed.Trials = append(confirmed.Trials, record.Trial{
			Depth: depth, Forecast: d.Seconds, Low: d.Low, High: d.High,
			Seconds: reply.Sample.Elapsed.Seconds(), Nodes: float64(reply.Sample.Nodes),
			Finished: reply.Breach == supervise.None, OutOfMemory: reply.Breach == supervise.Memory,
		})
	}
	return confirmed, nil
}
