package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/program"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/supervise"
)

// foreign runs someone else's program.
type foreign struct {
	settings record.Settings
	template program.Template
}

func newForeign(config Config, all []*series) (source, error) {
	required := []string{"{depth}"}
	for _, list := range []struct {
		placeholder string
		values      []string
	}{{"{algo}", config.Plan.Algos}, {"{eval}", config.Plan.Evals}} {
		if len(list.values) > 1 { // or the series would differ in name only
			required = append(required, list.placeholder)
		}
	}
	t, err := program.Parse(config.Settings.Exec, required...)
	if err != nil {
		return nil, fmt.Errorf("--exec: %w", err)
	}
	if t.Uses("{algo}") && len(config.Plan.Algos) == 0 {
		return nil, errors.New("--exec has {algo}, so list your program's algorithms with --algo")
	}
	sized := slices.ContainsFunc([]string{"{size}", "{width}", "{height}", "{position}"}, t.Uses)
	if !sized && slices.ContainsFunc(all, func(one *series) bool { return one.spec.Setup.Size != all[0].spec.Setup.Size }) {
		return nil, errors.New("--exec: with several sizes, the command needs {width}, {size} or {position}")
	}
	for _, one := range all {
		if setup := one.spec.Setup; !t.Uses("{position}") && (setup.Position != "" || setup.Moves != "") {
			return nil, errors.New("--exec: with a given position, the command needs {position}")
		}
		if one.state.InMidTurn() {
			return nil, errors.New("--exec: {position} cannot describe a captor in mid-turn")
		}
	}
	return foreign{config.Settings, t}, nil
}

func (f foreign) sample(ctx context.Context, s *supervise.Supervisor, one *series, depth int) (outcome, error) {
	g, method := one.state.Game(), one.spec.Method
	job, err := f.template.Job(program.Values{
		Game: g.Name, Algo: method.Algo, Eval: cmp.Or(method.Eval, g.Evaluations[0]), Board: one.state.Board(), Depth: depth,
	})
	var output program.Output
	var report supervise.Report
	if err == nil {
		job.Stdout, job.Limit, job.Memory = &output, f.settings.Limit, f.settings.Memory
		report, err = s.Run(ctx, job)
	}
	switch {
	case ctx.Err() != nil:
		return outcome{}, ctx.Err()
	case err != nil:
		return failed(depth, err.Error()), nil
	case report.Breach != supervise.None:
		return breached(report.Breach, f.settings, depth, report.Wall, 0), nil
	case report.Exit != nil:
		o := failed(depth, program.Failure(report))
		if program.RanOutOfMemory(report) {
			o.stop.Reason = record.OutOfMemory
		}
		return o, nil
	}
	printed, err := output.Figures()
	if err != nil {
		return failed(depth, err.Error()), nil
	}
	o := outcome{runs: 1, printed: printed, readings: readingsOf(printed, report)}
	if one.open() {
		o.stop = completeness(ctx, one, depth, printed[program.Nodes], report.Wall)
	}
	return o, nil
}

// wallTime is the unit of the time that the system saw, beside the program's own.
const wallTime = "wall-ns/op"

func readingsOf(printed map[string]float64, report supervise.Report) []metric.Reading {
	readings := []metric.Reading{{Value: float64(report.Wall), Unit: metric.Time}}
	if seconds, ok := printed[program.Seconds]; ok {
		readings = []metric.Reading{{Value: seconds * 1e9, Unit: metric.Time}, {Value: float64(report.Wall), Unit: wallTime}}
	}
	for _, count := range [][2]string{{program.Nodes, metric.Nodes}, {program.Expanded, metric.Expanded}, {program.Peak, metric.Peak}} {
		if value, ok := printed[count[0]]; ok {
			readings = append(readings, metric.Reading{Value: value, Unit: count[1]})
		}
	}
	if report.Resident > 0 {
		readings = append(readings, metric.Reading{Value: float64(report.Resident), Unit: metric.Resident})
	}
	return readings
}

// completeness tells from outside whether a program has reached the end of the
// game: its count has grown and then stopped growing, or no game is that long.
func completeness(ctx context.Context, one *series, depth int, nodes float64, wall time.Duration) *record.Stop {
	if n := len(one.Measured); n > 0 && nodes > 0 && one.Measured[n-1].Nodes == nodes && one.Measured[0].Nodes < nodes {
		return complete(one.Measured[n-1].Depth, fmt.Sprintf("depth %d visits the same nodes", depth))
	}
	if n := len(one.Measured); nodes > 0 && (n == 0 || one.Measured[n-1].Nodes != nodes) {
		return nil
	}
	const glance = 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, min(glance, wall))
	defer cancel()
	subject, err := one.state.Subject(catalog.Method{Algo: "minimax"})
	if err != nil {
		return nil
	}
	if result, err := subject.Search(ctx, depth); err != nil || !result.Complete {
		return nil
	}
	return complete(depth, "every game has ended by then")
}
