package sampler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Command runs someone else's program, once a sample.
type Command struct {
	ours     BuiltIn
	template command.Template
	check    bool
	// differs holds the series that a check has found a difference in, by name.
	differs map[string]bool
}

// NewCommand checks that a command has a placeholder for all that sets the entries apart.
// With check, it compares the program's figures with those of the built-in searches.
func NewCommand(ours BuiltIn, text string, entries []plan.Entry, check bool) (*Command, error) {
	varies := func(of func(plan.Entry) string) bool {
		return slices.ContainsFunc(entries, func(e plan.Entry) bool { return of(e) != of(entries[0]) })
	}
	required := []string{"{depth}"}
	if varies(func(e plan.Entry) string { return e.Method.Algo }) {
		required = append(required, "{algo}")
	}
	if varies(func(e plan.Entry) string { return e.Method.Eval }) {
		required = append(required, "{eval}")
	}
	t, err := command.Parse(text, required...)
	if err != nil {
		return nil, fmt.Errorf("--exec: %w", err)
	}
	sized := slices.ContainsFunc([]string{"{size}", "{width}", "{height}", "{position}"}, t.Uses)
	if !sized && varies(func(e plan.Entry) string { return e.Setup.Size }) {
		return nil, errors.New("--exec: with several sizes, the command needs {width}, {size} or {position}")
	}
	for _, e := range entries {
		switch {
		case t.Uses("{algo}") && e.Method.Algo == plan.Unnamed:
			return nil, errors.New("--exec has {algo}, so list your program's algorithms with --algo")
		case !t.Uses("{position}") && (e.Setup.Position != "" || e.Setup.Moves != ""):
			return nil, errors.New("--exec: with a given position, the command needs {position}")
		case e.State.InMidTurn():
			return nil, errors.New("--exec: {position} cannot describe a captor in mid-turn")
		}
	}
	return &Command{ours, t, check, map[string]bool{}}, nil
}

// Sample implements [Sampler].
func (c *Command) Sample(ctx context.Context, entry plan.Entry, depth int, earlier []forecast.Measurement) (Outcome, error) {
	values := command.ValuesAt(entry.State, depth)
	values.Algo, values.Eval = entry.Method.Algo, cmp.Or(entry.Method.Eval, entry.State.Game().Evaluations[0].Name)
	job, err := c.template.Job(values)
	var output command.Output
	var report process.Report
	if err == nil {
		job.Stdout, job.Limits = output.Scan, c.ours.Limits
		report, err = c.ours.Supervisor.Run(ctx, job)
	}
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case err != nil:
		return failed(depth, err.Error()), nil
	case report.Breach != process.None:
		return breached(report.Breach, c.ours.Limits, depth, report.Wall, 0), nil
	case report.Exit != nil:
		o := failed(depth, command.Failure(report))
		if command.RanOutOfMemory(report) {
			o.Stop.Reason = results.OutOfMemory
		}
		return o, nil
	}
	printed, err := output.Figures()
	if err != nil {
		return failed(depth, err.Error()), nil
	}
	o := Outcome{Runs: 1, Metrics: metricsOf(printed, report)}
	if slices.ContainsFunc(earlier, func(m forecast.Measurement) bool { return m.Depth == depth }) {
		return o, nil
	}
	o.Stop = completeness(ctx, entry, earlier, depth, printed[command.Nodes], report.Wall)
	if c.check && !c.differs[entry.Name] {
		o.Checked, err = check(ctx, entry, depth, printed, c.ours.Limits.Time)
		c.differs[entry.Name] = o.Checked != nil && o.Checked.Difference != ""
	}
	return o, err
}

func metricsOf(printed map[string]float64, report process.Report) []bench.Metric {
	metrics := []bench.Metric{{Value: float64(report.Wall), Unit: bench.UnitTime}}
	if seconds, ok := printed[command.Seconds]; ok {
		metrics = []bench.Metric{{Value: seconds * 1e9, Unit: bench.UnitTime}, {Value: float64(report.Wall), Unit: results.UnitWall}}
	}
	for _, count := range [][2]string{{command.Nodes, bench.UnitNodes}, {command.Expanded, bench.UnitExpanded}, {command.Peak, bench.UnitPeak}} {
		if value, ok := printed[count[0]]; ok {
			metrics = append(metrics, bench.Metric{Value: value, Unit: count[1]})
		}
	}
	if report.Resident > 0 {
		metrics = append(metrics, bench.Metric{Value: float64(report.Resident), Unit: results.UnitResident})
	}
	return metrics
}

// completeness tells from outside whether a program has reached the end of the
// game: its count has grown and then stopped growing, or no game is that long.
func completeness(ctx context.Context, entry plan.Entry, earlier []forecast.Measurement, depth int, nodes float64, wall time.Duration) *results.Stop {
	if n := len(earlier); n > 0 && nodes > 0 && earlier[n-1].Nodes == nodes && earlier[0].Nodes < nodes {
		return &results.Stop{Reason: results.Complete, Depth: earlier[n-1].Depth, Detail: fmt.Sprintf("depth %d visits the same nodes", depth)}
	}
	if n := len(earlier); nodes > 0 && (n == 0 || earlier[n-1].Nodes != nodes) {
		return nil
	}
	const glance = 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, min(glance, wall))
	defer cancel()
	subject, err := entry.State.Subject(catalog.Method{Algo: visiting(search.WholeTree)})
	if err != nil {
		return nil
	}
	if result, err := subject.Search(ctx, depth); err != nil || !result.Complete {
		return nil
	}
	return &results.Stop{Reason: results.Complete, Depth: depth, Detail: "every game has ended by then"}
}
