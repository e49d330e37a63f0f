package sweep

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/supervise"
	"github.com/plybench/plybench/scripts/internal/worker"
)

// sampleTime is how long a short search is repeated for, to make one sample.
const sampleTime = 15 * time.Millisecond

// outcome is what came of trying one depth: a sample, a stop, or both.
type outcome struct {
	readings []metric.Reading // nil if there is no sample
	runs     int
	stop     *record.Stop
	printed  map[string]float64 // by someone else's program
	checked  *record.Checked
}

// source runs searches. An error is trouble with the sweep, not with a search.
type source interface {
	sample(ctx context.Context, s *supervise.Supervisor, one *series, depth int) (outcome, error)
	// twin returns the built-in search whose tree stands for that of a measured series.
	twin(ctx context.Context, one *series) (catalog.Series, bool)
}

func newSource(config Config, all []*series) (source, error) {
	if config.Settings.Exec == "" {
		return builtIn{config.Settings}, nil
	}
	return newForeign(config, all)
}

// builtIn runs our own searches.
type builtIn struct{ settings record.Settings }

func (builtIn) twin(_ context.Context, one *series) (catalog.Series, bool) { return one.spec, true }

func (b builtIn) sample(ctx context.Context, s *supervise.Supervisor, one *series, depth int) (outcome, error) {
	request := worker.Request{Series: one.spec, Depth: depth, Limit: b.settings.Limit, AtLeast: sampleTime}
	reply, err := worker.Ask(ctx, s, request, b.settings.Memory)
	if err != nil {
		return outcome{}, err
	}
	if reply.Breach != supervise.None {
		return breached(reply.Breach, b.settings, depth, reply.Sample.Elapsed, float64(reply.Sample.Nodes)), nil
	}
	if reply.Failure != "" {
		return failed(depth, reply.Failure), nil
	}
	return finished(reply), nil
}

// finished describes a built-in search that ran to its end.
func finished(reply worker.Reply) outcome {
	sample := reply.Sample
	o := outcome{runs: sample.Runs, readings: record.Readings(sample)}
	if reply.Resident > 0 {
		o.readings = append(o.readings, metric.Reading{Value: float64(reply.Resident), Unit: metric.Resident})
	}
	if sample.Complete {
		o.stop = record.CompleteAt(sample.CompleteDepth)
	}
	return o
}

// breached describes a search that passed a limit. nodes is 0 if it is not known.
func breached(breach supervise.Breach, settings record.Settings, depth int, elapsed time.Duration, nodes float64) outcome {
	stop := &record.Stop{Reason: record.OutOfTime, Depth: depth, Seconds: elapsed.Seconds(), Detail: fmt.Sprintf("over %v", settings.Limit)}
	joint := " after "
	if breach == supervise.Memory {
		stop.Reason, joint = record.OutOfMemory, " and "
		stop.Detail = fmt.Sprintf("over %s after %s", human.Bytes(float64(settings.Memory)), human.Seconds(elapsed.Seconds()))
	}
	if nodes > 0 {
		stop.Detail += joint + human.Figure(nodes) + " nodes"
	}
	return outcome{stop: stop}
}

func failed(depth int, detail string) outcome {
	return outcome{stop: &record.Stop{Reason: record.Failed, Depth: depth, Detail: detail}}
}

func complete(depth int, detail string) *record.Stop {
	return &record.Stop{Reason: record.Complete, Depth: depth, Detail: detail}
}
