package command

import (
	"context"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Program is a [program.Program] that is run once for each search.
type Program struct {
	Template
	supervisor *process.Supervisor
	memory     int64
	// startUp is the least time that the program has been seen to take besides its search,
	// or negative if that is not known yet.
	startUp time.Duration
}

// New returns the program that t runs, with a limit on its memory.
func New(supervisor *process.Supervisor, t Template, memory int64) *Program {
	return &Program{Template: t, supervisor: supervisor, memory: memory, startUp: -1}
}

// Files implements [program.Program].
func (p *Program) Files() source.Files { return p.Template.Files() }

// Close implements [program.Program].
func (*Program) Close() {}

// longestStartUp is the time that a program may take on top of the limit, to load.
const longestStartUp = 10 * time.Second

// Ask implements [program.Program].
func (p *Program) Ask(ctx context.Context, r program.Request) (program.Answer, error) {
	if r.Limit == 0 {
		return p.run(ctx, r, 0)
	}
	a, err := p.run(ctx, r, r.Limit+2*max(p.startUp, 0))
	if err == nil && a.Breach == process.Time && p.startUp < 0 {
		shallow := r
		shallow.Depth = 1 // too shallow to take any time of its own
		_, err = p.run(ctx, shallow, longestStartUp)
		p.startUp = max(p.startUp, 0)
		if err == nil && p.startUp > r.Limit/10 {
			a, err = p.run(ctx, r, r.Limit+2*p.startUp)
		}
	}
	if a.Breach != process.None {
		a.Wall -= max(p.startUp, 0)
	} else if seconds := a.Figures[program.Seconds]; seconds > r.Limit.Seconds() {
		a = program.Answer{Breach: process.Time, Wall: time.Duration(seconds * float64(time.Second))}
	}
	return a, err
}

func (p *Program) run(ctx context.Context, r program.Request, limit time.Duration) (program.Answer, error) {
	job, err := p.Job(ValuesOf(r))
	var output Output
	var report process.Report
	if err == nil {
		job.Stdout, job.Stderr = output.Stdout.Scan, output.Stderr.Scan
		job.Limits = process.Limits{Time: limit, Memory: p.memory}
		report, err = p.supervisor.Run(ctx, job)
	}
	a := program.Answer{Wall: report.Wall, Resident: report.Resident, Breach: report.Breach, Stderr: report.Stderr, Signalled: report.Signalled}
	switch {
	case ctx.Err() != nil || a.Breach != process.None:
		return a, ctx.Err()
	case err != nil:
		return program.Failed(err), nil
	case report.Exit != nil:
		a.Failure, a.OutOfMemory = output.Failure(report), output.RanOutOfMemory()
		return a, nil
	}
	a.Move = p.meant(r.State, output.Move())
	a.Figures, err = output.Figures(a.Wall)
	if err != nil {
		a.Failure, a.Unreadable = err.Error(), true
		return a, nil
	}
	const shallow = 2
	if seconds, timed := a.Figures[program.Seconds]; timed || r.Depth <= shallow {
		if besides := max(0, a.Wall-time.Duration(seconds*float64(time.Second))); p.startUp < 0 || besides < p.startUp {
			p.startUp = besides
		}
	}
	return a, nil
}
