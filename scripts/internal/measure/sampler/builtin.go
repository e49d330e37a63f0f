package sampler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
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
	if err != nil {
		return Outcome{}, err
	}
	return b.outcomeOf(reply, depth), nil
}

// SampleEach implements [Sampler].
func (b BuiltIn) SampleEach(ctx context.Context, entry plan.Entry, depth int, indexes []int, _ History, slice time.Duration) (outcomes []Outcome, err error) {
	batch := &worker.Batch{Slice: slice}
	for _, i := range indexes {
		batch.Positions = append(batch.Positions, entry.Set.Lines[i].Text)
	}
	request := worker.Request{Spec: entry.Spec, Depth: depth, Limit: b.Limits.Time, AtLeast: max(setSampleTime, SampleTime/time.Duration(len(entry.Set.Lines))), Batch: batch}
	replies, err := worker.AskEach(ctx, b.Supervisor, request, b.Limits.Memory)
	for _, reply := range replies {
		outcomes = append(outcomes, b.outcomeOf(reply, depth))
	}
	return outcomes, err
}

func (b BuiltIn) outcomeOf(reply worker.Reply, depth int) Outcome {
	sample := reply.Sample
	switch {
	case reply.Breach != process.None:
		return breached(reply.Breach, b.Limits, depth, sample.Elapsed, float64(sample.Nodes))
	case reply.Failure != "":
		return failed(depth, reply.Failure)
	}
	o := Outcome{Runs: sample.Runs, Metrics: sample.Metrics()}
	if reply.Resident > 0 {
		o.Metrics = append(o.Metrics, bench.Metric{Value: float64(reply.Resident), Unit: bench.UnitResident})
	}
	if sample.Complete {
		o.Stop = results.CompleteAt(sample.CompleteDepth)
	}
	return o
}

// Estimate implements [Sampler].
func (b BuiltIn) Estimate(ctx context.Context, entry plan.Entry, _ []forecast.Measurement, options estimate.Options) ([]results.Estimate, error) {
	survey := &worker.Survey{Options: options}
	if entry.Set != nil {
		survey.Positions = entry.Set.Texts()
	}
	reply, err := b.survey(ctx, entry, survey)
	return reply.Estimates, err
}

// EstimateGames implements [Sampler].
func (b BuiltIn) EstimateGames(ctx context.Context, entry plan.Entry, options estimate.Options) (*results.GameCosts, error) {
	reply, err := b.survey(ctx, entry, &worker.Survey{Options: options, WholeGame: true})
	return reply.Costs, err
}

func (b BuiltIn) survey(ctx context.Context, entry plan.Entry, survey *worker.Survey) (worker.Reply, error) {
	reply, err := worker.Ask(ctx, b.Supervisor, worker.Request{Spec: entry.Spec, Survey: survey, Limit: 4 * survey.Spend}, b.Limits.Memory)
	switch {
	case err == nil && reply.Breach != process.None:
		err = fmt.Errorf("%w: it passed the limits", ErrNoEstimate)
	case err == nil && reply.Failure != "":
		err = fmt.Errorf("%w: %s", ErrNoEstimate, reply.Failure)
	}
	return reply, err
}

// Play implements [Sampler].
func (b BuiltIn) Play(ctx context.Context, entry plan.Entry, depth int, seed uint64, number int) (*results.PlayedGame, error) {
	reply, err := worker.Ask(ctx, b.Supervisor, worker.Request{Spec: entry.Spec, Depth: depth, Limit: b.Limits.Time, Game: &worker.Game{Seed: seed, Number: number}}, b.Limits.Memory)
	switch {
	case err != nil:
		return nil, err
	case reply.Breach != process.None: // of memory, since the worker keeps the time itself
		return &results.PlayedGame{Depth: depth, Stopped: true, OutOfMemory: true}, nil
	case reply.Failure != "":
		return nil, errors.New(reply.Failure)
	}
	return reply.Played, nil
}

// SameCounts reports whether this build's search visits what that of a recorded series did.
// Unless the same build recorded all of it, that is put to the test at a quick depth.
func (b BuiltIn) SameCounts(ctx context.Context, entry plan.Entry, recorded *results.Series) (bool, error) {
	const quick = 0.1 // seconds
	var tested results.Point
	ownSamples := true
	for _, p := range slices.Concat(recorded.Points, recorded.SetPoints) {
		ownSamples = ownSamples && slices.Contains(p.Commits, machine.Build())
		if tested.Benchmark == nil || results.Median(p.Seconds()) < quick {
			tested = p
		}
	}
	if ownSamples || tested.Median(bench.UnitNodes) == 0 {
		return true, nil
	}
	nodes := tested.Median(bench.UnitNodes)
	if entry.Set != nil && tested.OverSet {
		counts := tested.Readings(bench.UnitNodes)
		sample := counts[min(len(counts), results.PositionsCompared)-1]
		alone, err := entry.At(min(max(sample.Position, 1), len(entry.Set.Lines)) - 1)
		if err != nil {
			return false, err
		}
		entry, nodes = alone, sample.Value
	}
	o, err := b.Sample(ctx, entry, tested.Depth, nil)
	return o.Value(bench.UnitNodes) == nodes, err
}
