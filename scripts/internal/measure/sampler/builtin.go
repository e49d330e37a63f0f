package sampler

import (
	"context"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/worker"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// BuiltIn runs the searches of the catalog.
type BuiltIn struct {
	Supervisor *process.Supervisor
	Limits     process.Limits
}

// Sample implements [Sampler].
func (b BuiltIn) Sample(ctx context.Context, entry plan.Entry, depth int, _ []forecast.Measurement) (Outcome, error) {
	request := worker.Request{Spec: entry.Spec, Depth: depth, Limit: b.Limits.Time, AtLeast: SampleTime}
	reply, err := worker.Ask(ctx, b.Supervisor, request, b.Limits.Memory)
	sample := reply.Sample
	switch {
	case err != nil:
		return Outcome{}, err
	case reply.Breach != process.None:
		return breached(reply.Breach, b.Limits, depth, sample.Elapsed, float64(sample.Nodes)), nil
	case reply.Failure != "":
		return failed(depth, reply.Failure), nil
	}
	o := Outcome{Runs: sample.Runs, Metrics: sample.Metrics()}
	if reply.Resident > 0 {
		o.Metrics = append(o.Metrics, bench.Metric{Value: float64(reply.Resident), Unit: results.UnitResident})
	}
	if sample.Complete {
		o.Stop = results.CompleteAt(sample.CompleteDepth)
	}
	return o, nil
}

// Estimate implements [Sampler].
func (b BuiltIn) Estimate(ctx context.Context, entry plan.Entry, _ []forecast.Measurement, options estimate.Options) ([]results.Estimate, error) {
	reply, err := worker.Ask(ctx, b.Supervisor, worker.Request{Spec: entry.Spec, Survey: &options, Limit: 4 * options.Spend}, b.Limits.Memory)
	if err == nil && (reply.Breach != process.None || reply.Failure != "") {
		err = ErrNoRoom
	}
	return reply.Estimates, err
}

// SameCounts reports whether this build's search visits what that of a recorded series did.
// Unless the same build recorded all of it, that is put to the test at a quick depth.
func (b BuiltIn) SameCounts(ctx context.Context, spec catalog.Spec, recorded *results.Series) (bool, error) {
	const quick = 0.1 // seconds
	var tested results.Point
	ownSamples := true
	for _, p := range recorded.Points {
		ownSamples = ownSamples && slices.Contains(p.Commits, machine.Build())
		if tested.Benchmark == nil || results.Median(p.Seconds()) < quick {
			tested = p
		}
	}
	if ownSamples || tested.Median(bench.UnitNodes) == 0 {
		return true, nil
	}
	o, err := b.Sample(ctx, plan.Entry{Spec: spec}, tested.Depth, nil)
	return o.Value(bench.UnitNodes) == tested.Median(bench.UnitNodes), err
}
