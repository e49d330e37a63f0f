package sampler

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Program runs the searches of a user's program.
type Program struct {
	ours    BuiltIn
	theirs  *given.Program
	checker *checker // nil unless figures are to be checked
}

// For returns the sampler of a user's program, or ours if that is nil. With check, it compares
// the program's figures with those of the built-in searches.
func For(ours BuiltIn, theirs *given.Program, check bool) Sampler {
	if theirs == nil {
		return ours
	}
	p := &Program{ours: ours, theirs: theirs}
	if check {
		p.checker = newChecker(ours.Limits.Time)
	}
	return p
}

// Sample implements [Sampler]. The limit is on the search, and not on the program's start-up.
func (p *Program) Sample(ctx context.Context, entry plan.Entry, depth int, earlier []forecast.Measurement) (Outcome, error) {
	a, err := p.theirs.Ask(ctx, entry.Request(depth, p.ours.Limits.Time))
	switch {
	case err != nil:
		return Outcome{}, err
	case a.Breach != process.None:
		return breached(a.Breach, p.ours.Limits, depth, a.Wall, a.Figures[program.Nodes]), nil
	case a.OutOfMemory:
		return Outcome{Stop: &results.Stop{Reason: results.OutOfMemory, Depth: depth, Detail: a.Failure}}, nil
	case a.Failure != "":
		return failed(depth, a.Failure), nil
	case a.CappedAt > 0:
		return failed(depth, fmt.Sprintf("it caps its depth, and searched only to depth %d", a.CappedAt)), nil
	}
	o := Outcome{Runs: 1, Metrics: p.metricsOf(a)}
	if n := len(earlier); n == 0 || a.Uncounted != "" && earlier[n-1].Nodes > 0 {
		o.Warning = p.warningOf(entry, a)
	}
	switch {
	case slices.ContainsFunc(earlier, func(m forecast.Measurement) bool { return m.Depth == depth }):
		return o, nil
	case p.theirs.TakesDepth(entry.Method.Algo):
		o.Stop = completeness(ctx, entry, earlier, depth, a.Figures[program.Nodes], a.Wall)
	default:
		o.Stop = &results.Stop{Reason: results.Complete, Depth: depth, Detail: "its constructor takes no depth, so every cutoff is the same search"}
	}
	if p.checker != nil && entry.State != nil {
		o.Checked, err = p.checker.check(ctx, entry, depth, a.Figures)
	}
	return o, err
}

// SampleEach implements [Sampler].
func (p *Program) SampleEach(ctx context.Context, entry plan.Entry, depth int, indexes []int, earlier History, slice time.Duration) (outcomes []Outcome, err error) {
	start := time.Now()
	for _, i := range indexes {
		alone, err := entry.At(i)
		if err != nil {
			return outcomes, err
		}
		var measured []forecast.Measurement
		if earlier != nil {
			measured = earlier(i)
		}
		o, err := p.Sample(ctx, alone, depth, measured)
		if err != nil {
			return outcomes, err
		}
		outcomes = append(outcomes, o)
		if time.Since(start) > slice {
			break
		}
	}
	return outcomes, nil
}

func (p *Program) warningOf(entry plan.Entry, a program.Answer) string {
	const consequence = ", so there are no counts, and the forecast rests on times alone"
	if entry.State != nil && a.Move != "" && p.theirs.AsEngine != nil {
		if _, err := entry.State.Play(a.Move); err != nil {
			return fmt.Sprintf("its move %.20q is not legal in %s; if it plays another game, name that with --game", a.Move, entry.Setup.Game)
		}
	}
	switch _, counted := a.Figures[program.Nodes]; {
	case counted:
		return ""
	case a.Uncounted != "":
		return a.Uncounted + consequence
	case p.theirs.AsPlayer != nil:
		return "it never called nextBoard" + consequence
	case p.theirs.AsEngine != nil:
		return `it sent no "info" with "nodes"` + consequence
	}
	return `it printed no line such as "nodes: 1234"` + consequence
}

func (p *Program) metricsOf(a program.Answer) []bench.Metric {
	metrics := []bench.Metric{{Value: math.Round(a.Seconds() * 1e9), Unit: bench.UnitTime}}
	if _, timed := a.Figures[program.Seconds]; timed && p.theirs.AsCommand != nil {
		metrics = append(metrics, bench.Metric{Value: float64(a.Wall), Unit: bench.UnitWall})
	}
	for _, count := range [][2]string{{program.Nodes, bench.UnitNodes}, {program.Expanded, bench.UnitExpanded}, {program.Peak, bench.UnitPeak}} {
		if value, ok := a.Figures[count[0]]; ok {
			metrics = append(metrics, bench.Metric{Value: value, Unit: count[1]})
		}
	}
	if value, ok := a.Figures[program.Value]; ok && !math.IsInf(value, 0) { // the format has no infinity
		metrics = append(metrics, bench.Metric{Value: value, Unit: bench.UnitValue})
	}
	if a.Resident > 0 {
		metrics = append(metrics, bench.Metric{Value: float64(a.Resident), Unit: bench.UnitResident})
	}
	return metrics
}
