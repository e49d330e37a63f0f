package series

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Outcome is what came of trying one depth: a sample, a stop, or both.
type Outcome struct {
	Cutoff int
	runner.Sample
	Stop *results.Stop
}

// Sampled reports whether a search was run to its end.
func (o Outcome) Sampled() bool { return o.Finished() && o.Metrics != nil }

// ResultLine returns the sample as a line of a series. position is as in [Deepening].
func (o Outcome) ResultLine(series, suffix string, position int) string {
	metrics := slices.DeleteFunc(slices.Clone(o.Metrics), func(m bench.Metric) bool { return math.IsInf(m.Value, 0) }) // the format has no infinity
	if position > 0 {
		metrics = append(metrics, bench.Metric{Value: float64(position), Unit: results.UnitPosition})
	}
	return results.ResultLine(results.NameAt(series, o.Cutoff)+suffix, max(o.Runs, 1), metrics)
}

const capsDepth = "it caps its depth"

// Crashed reports whether a stop is that of a program that went wrong, and not of one that merely goes no deeper.
func Crashed(stop results.Stop) bool {
	return stop.Reason == results.Failed && !strings.HasPrefix(stop.Detail, capsDepth)
}

func (o Outcome) stopOfFault(limit time.Duration, memory int64) *results.Stop {
	stop := &results.Stop{Reason: results.OutOfTime, Depth: o.Cutoff, Seconds: o.Seconds(), Detail: "over " + human.Seconds(limit.Seconds())}
	joint := " after "
	switch {
	case o.Fault == runner.OutOfMemory && o.Detail != "": // the program has said so itself
		return &results.Stop{Reason: results.OutOfMemory, Depth: o.Cutoff, Detail: o.Detail}
	case o.Fault == runner.OutOfMemory:
		stop.Reason, joint = results.OutOfMemory, " and "
		stop.Detail = fmt.Sprintf("over %s after %s", human.Bytes(float64(memory)), human.Seconds(o.Seconds()))
	case o.Fault != runner.OutOfTime:
		return &results.Stop{Reason: results.Failed, Depth: o.Cutoff, Detail: o.Detail}
	}
	if o.Nodes() > 0 {
		stop.Detail += joint + human.Figure(o.Nodes()) + " nodes"
	}
	return stop
}

// completeness returns the stop of a search that has reached the end of the game, or nil. A user's
// program does not say so, but its count has grown and then stopped growing, or no game is that long.
func (e Entry) completeness(ctx context.Context, o Outcome, earlier []forecast.Measurement) *results.Stop {
	complete := func(depth int, why string) *results.Stop {
		return &results.Stop{Reason: results.Complete, Depth: depth, Detail: why}
	}
	nodes, n := o.Nodes(), len(earlier)
	same := n > 0 && nodes > 0 && earlier[n-1].Nodes == nodes
	switch {
	case o.Complete:
		return results.CompleteAt(o.CompleteDepth)
	case e.Program.Traits().FromCatalog:
		return nil
	case !e.TakesDepth():
		return complete(o.Cutoff, "it takes no depth, so every cutoff is the same search")
	case same && earlier[0].Nodes < nodes:
		return complete(earlier[n-1].Depth, fmt.Sprintf("depth %d visits the same nodes", o.Cutoff))
	case e.State == nil || nodes > 0 && !same:
		return nil
	}
	const briefest, longest = 2 * time.Millisecond, 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, min(max(o.Took(), briefest), longest))
	defer cancel()
	subject, err := e.State.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
	if err != nil {
		return nil
	}
	if result, err := subject.Search(ctx, o.Cutoff); err != nil || !result.Complete {
		return nil
	}
	return complete(o.Cutoff, "every game has ended by then")
}
