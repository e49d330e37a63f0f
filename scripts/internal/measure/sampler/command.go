package sampler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Command runs someone else's program, once a sample.
type Command struct {
	ours     BuiltIn
	template command.Template
	checker  *checker // nil unless figures are to be checked
	// startUp is the least time that the program has been seen to take besides its search,
	// or negative if that is not known yet.
	startUp time.Duration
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
		case !t.Uses("{position}") && (e.Setup.Position != "" || e.Setup.Moves != "" || e.Set != nil):
			return nil, errors.New("--exec: with a given position, the command needs {position}")
		case e.Method.Threads > 1 && !t.Uses("{threads}"):
			return nil, errors.New("--threads reaches your program only through {threads} in the command of --exec")
		case e.Method.TableBytes > 0 && !t.Uses("{hash}"):
			return nil, errors.New("--hash reaches your program only through {hash} in the command of --exec")
		case e.State.InMidTurn():
			return nil, errors.New("--exec: {position} cannot describe a captor in mid-turn")
		}
	}
	c := &Command{ours: ours, template: t, startUp: -1}
	if check {
		c.checker = newChecker(ours.Limits.Time)
	}
	return c, nil
}

// Files returns the files that the program is made of.
func (c *Command) Files() source.Files { return c.template.Files() }

// longestStartUp is the time that a program may take on top of the limit, to load.
const longestStartUp = 10 * time.Second

// Sample implements [Sampler]. The limit is on the search, and not on the program's start-up.
func (c *Command) Sample(ctx context.Context, entry plan.Entry, depth int, earlier []forecast.Measurement) (Outcome, error) {
	limit := c.ours.Limits.Time
	r, err := c.run(ctx, entry, depth, limit+2*max(c.startUp, 0))
	if err == nil && r.Breach == process.Time && c.startUp < 0 {
		_, err = c.run(ctx, entry, 1, longestStartUp) // too shallow to take any time of its own
		c.startUp = max(c.startUp, 0)
		if err == nil && c.startUp > limit/10 {
			r, err = c.run(ctx, entry, depth, limit+2*c.startUp)
		}
	}
	switch {
	case err != nil:
		return Outcome{}, err
	case r.Breach != process.None:
		return breached(r.Breach, c.ours.Limits, depth, r.Wall-max(c.startUp, 0), 0), nil
	case r.stop != nil:
		return Outcome{Stop: r.stop}, nil
	case r.printed[command.Seconds] > limit.Seconds():
		return breached(process.Time, c.ours.Limits, depth, time.Duration(r.printed[command.Seconds]*float64(time.Second)), 0), nil
	}
	o := Outcome{Runs: 1, Metrics: metricsOf(r.printed, r.Report)}
	if _, counted := r.printed[command.Nodes]; !counted && len(earlier) == 0 {
		o.Warning = `it printed no line such as "nodes: 1234", so there are no counts, and the forecast rests on times alone`
	}
	if slices.ContainsFunc(earlier, func(m forecast.Measurement) bool { return m.Depth == depth }) {
		return o, nil
	}
	o.Stop = completeness(ctx, entry, earlier, depth, r.printed[command.Nodes], r.Wall)
	if c.checker != nil {
		o.Checked, err = c.checker.check(ctx, entry, depth, r.printed)
	}
	return o, err
}

// SampleEach implements [Sampler].
func (c *Command) SampleEach(ctx context.Context, entry plan.Entry, depth int, indexes []int, slice time.Duration) (outcomes []Outcome, err error) {
	return oneByOne(ctx, c, entry, depth, indexes, slice)
}

// ran is one run of the program. Without a breach, it has either figures or a stop.
type ran struct {
	process.Report
	printed map[string]float64
	stop    *results.Stop
}

func (c *Command) run(ctx context.Context, entry plan.Entry, depth int, limit time.Duration) (r ran, err error) {
	values, method := command.ValuesAt(entry.State, depth), entry.Method
	values.Algo, values.Eval = method.Algo, cmp.Or(method.Eval, entry.State.Game().Evaluations[0].Name)
	values.Threads, values.TableBytes = method.Threads, method.TableBytes
	job, err := c.template.Job(values)
	var output command.Output
	if err == nil {
		job.Stdout, job.Stderr = output.Stdout.Scan, output.Stderr.Scan
		job.Limits = process.Limits{Time: limit, Memory: c.ours.Limits.Memory}
		r.Report, err = c.ours.Supervisor.Run(ctx, job)
	}
	if ctx.Err() != nil || r.Breach != process.None {
		return r, ctx.Err()
	}
	if err == nil && r.Exit != nil {
		err = errors.New(output.Failure(r.Report))
	}
	if err == nil {
		r.printed, err = output.Figures(r.Wall)
	}
	if err != nil {
		r.stop = failed(depth, err.Error()).Stop
		if r.Exit != nil && output.RanOutOfMemory() {
			r.stop.Reason = results.OutOfMemory
		}
		return r, nil
	}
	const shallow = 2
	if seconds, timed := r.printed[command.Seconds]; timed || depth <= shallow {
		if besides := max(0, r.Wall-time.Duration(seconds*float64(time.Second))); c.startUp < 0 || besides < c.startUp {
			c.startUp = besides
		}
	}
	return r, nil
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
	if value, ok := printed[command.Value]; ok && !math.IsInf(value, 0) { // the format has no infinity
		metrics = append(metrics, bench.Metric{Value: value, Unit: bench.UnitValue})
	}
	if report.Resident > 0 {
		metrics = append(metrics, bench.Metric{Value: float64(report.Resident), Unit: results.UnitResident})
	}
	return metrics
}
