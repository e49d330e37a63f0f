// Package sampler runs one search at a time, ours or the user's, in a process of its
// own and under limits.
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
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// SampleTime is how long a short search is repeated for, to make one sample.
const SampleTime = 15 * time.Millisecond

// setSampleTime is less, as the positions of a set average each other's noise away.
const setSampleTime = 500 * time.Microsecond

// Outcome is what came of trying one depth: a sample, a stop, or both.
type Outcome struct {
	// Metrics is nil if there is no sample.
	Metrics []bench.Metric
	Runs    int
	Stop    *results.Stop
	// Nodes is how far a search got before it was stopped, if that is known.
	Nodes float64
	// Warning is something that the user should know of the series.
	Warning string
	// Checked is set if the figures were compared with those of a built-in search.
	Checked *results.Checked
}

// Value returns the sample's figure in a unit, or 0.
func (o Outcome) Value(unit string) float64 {
	for _, m := range o.Metrics {
		if m.Unit == unit {
			return m.Value
		}
	}
	return 0
}

// Seconds returns the time of one search of the sample, or 0.
func (o Outcome) Seconds() float64 { return o.Value(bench.UnitTime) / 1e9 }

// LineAt returns the result line of a sample on position i of a set.
func (o Outcome) LineAt(name string, i int) string {
	position := bench.Metric{Value: float64(i + 1), Unit: results.UnitPosition}
	return results.ResultLine(name, o.Runs, append(slices.Clip(o.Metrics), position))
}

// History returns the depths that were measured before on position i of a set. A nil one knows of none.
type History func(i int) []forecast.Measurement

// Sampler runs searches. An error is trouble with the sampler, not with a search.
type Sampler interface {
	// Sample searches to a depth, given the depths that were measured before.
	Sample(ctx context.Context, entry plan.Entry, depth int, earlier []forecast.Measurement) (Outcome, error)
	// SampleEach searches the positions of a set that have the given indexes, in turn, for about
	// the given time. It returns the outcomes of those that it came to, which is at least one
	// unless there is an error.
	SampleEach(ctx context.Context, entry plan.Entry, depth int, indexes []int, earlier History, slice time.Duration) ([]Outcome, error)
	// Estimate samples the game tree for the depths past those measured. It returns
	// nothing where no tree of ours stands for the series.
	Estimate(ctx context.Context, entry plan.Entry, measured []forecast.Measurement, options estimate.Options) ([]results.Estimate, error)
	// EstimateGames finds what the moves of whole games cost. It may return nothing, as Estimate does.
	EstimateGames(ctx context.Context, entry plan.Entry, options estimate.Options) (*results.GameCosts, error)
	// Play plays a real game of the search against itself, from the opening of that seed and number.
	Play(ctx context.Context, entry plan.Entry, depth int, seed uint64, number int) (*results.PlayedGame, error)
}

// ErrNoEstimate is trouble with estimating one series, which need not stop the others.
var ErrNoEstimate = errors.New("sampling the tree failed")

// breached describes a search that passed a limit. nodes is 0 if it is not known.
func breached(breach process.Breach, limits process.Limits, depth int, elapsed time.Duration, nodes float64) Outcome {
	stop := &results.Stop{Reason: results.OutOfTime, Depth: depth, Seconds: elapsed.Seconds(), Detail: "over " + units.Seconds(limits.Time.Seconds())}
	joint := " after "
	if breach == process.Memory {
		stop.Reason, joint = results.OutOfMemory, " and "
		stop.Detail = fmt.Sprintf("over %s after %s", units.Bytes(float64(limits.Memory)), units.Seconds(elapsed.Seconds()))
	}
	if nodes > 0 {
		stop.Detail += joint + units.Figure(nodes) + " nodes"
	}
	return Outcome{Stop: stop, Nodes: nodes}
}

func failed(depth int, detail string) Outcome {
	return Outcome{Stop: &results.Stop{Reason: results.Failed, Depth: depth, Detail: detail}}
}
