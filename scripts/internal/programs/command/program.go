package command

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Kind is a command that is run once for each search.
var Kind = &runner.Kind{
	Word: "exec", Settings: []string{"depth"},
	Help: `exec:depth=D,cmd=COMMAND   run for each move, with {position} filled in; it prints "move: TEXT"`,
	Flag: "exec", RecordedBare: true,
	Usage: "take this `COMMAND`, run for each search with {depth}, {algo}, {eval}, {game}, {width}, {height}, {size}, {position}, {chain}, {threads} and {hash} filled in",
	Open: func(_ context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
		template, err := Parse(spec.Program)
		return &program{template: template, host: host, startUp: -1}, err
	},
}

type program struct {
	template Template
	host     runner.Host
	// startUp is the least time that the program has been seen to take besides its search,
	// or negative if that is not known yet.
	startUp time.Duration
}

func (p *program) Traits() runner.Traits {
	return runner.Traits{
		Unnamed: p.template.Unnamed("exec"), TakesPositions: p.template.Uses("{position}"), TakesMidTurn: p.template.Uses("{chain}"),
		TakesFinished: true, WritesMoves: true, PrintsFigures: true,
	}
}

func (p *program) Files() source.Files { return p.template.Files() }
func (p *program) Twin() runner.Runner { return new(*p) }
func (*program) Close() string         { return "" }

func (p *program) Admit(_ context.Context, requests ...runner.Request) error {
	uses := p.template.Uses
	for _, r := range requests {
		switch {
		case r.InMatch && r.Depth == 0 && uses("{depth}"):
			return runner.Misusef("its command has {depth}, so it needs depth= before cmd=")
		case !r.InMatch && !uses("{depth}"):
			return runner.Misusef("the command must have {depth} in it")
		case r.Method.Threads > 1 && !uses("{threads}"):
			return runner.Misusef("--threads reaches your program only through {threads} in its command")
		case r.Method.TableBytes > 0 && !uses("{hash}"):
			return runner.Misusef("--hash reaches your program only through {hash} in its command")
		case !r.InMatch && !uses("{position}") && (r.Setup.Position+r.Setup.Moves != "" || r.OneOfMany):
			return runner.Misusef("with a given position, the command needs {position}")
		case r.State != nil && r.State.InMidTurn() && !uses("{chain}"):
			return runner.Misusef("{position} cannot describe a captor in the middle of a turn, so the command needs {chain} too")
		}
	}
	return p.template.Distinguishes(requests, uses("{position}"))
}

// longestStartUp is the time that a program may take on top of the limit, to load.
const longestStartUp = 10 * time.Second

// Search allows for start-up on top of the limit, except in a match, where every move has that.
func (p *program) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	if r.Limit == 0 || r.InMatch {
		return p.run(ctx, r, r.Limit)
	}
	s, err := p.run(ctx, r, r.Limit+2*max(p.startUp, 0))
	if err == nil && s.Fault == runner.OutOfTime && p.startUp < 0 {
		shallow := r
		shallow.Depth = 1 // too shallow to take any time of its own
		_, err = p.run(ctx, shallow, longestStartUp)
		p.startUp = max(p.startUp, 0)
		if err == nil && p.startUp > r.Limit/10 {
			s, err = p.run(ctx, r, r.Limit+2*p.startUp)
		}
	}
	if s.PassedLimit() {
		s.Metrics = runner.Timed(s.Took() - max(p.startUp, 0)).Metrics
	} else if s.OwnTime {
		s.HoldTo(r.Limit)
	}
	return s, err
}

func (p *program) run(ctx context.Context, r runner.Request, limit time.Duration) (runner.Sample, error) {
	job, err := p.template.Job(ValuesOf(r))
	var output Output
	var report process.Report
	if err == nil {
		job.Stdout, job.Stderr = output.Stdout.Scan, output.Stderr.Scan
		job.Limits = process.Limits{Time: limit, Memory: p.host.Memory}
		report, err = p.host.Supervisor.Run(ctx, job)
	}
	s := runner.Ending(report)
	switch {
	case ctx.Err() != nil || !s.Finished():
		return s, ctx.Err()
	case err != nil:
		return runner.Failed(err), nil
	case report.Exit != nil:
		s.Fault, s.Detail = runner.Crashed, output.Failure(report)
		if output.RanOutOfMemory() {
			s.Fault = runner.OutOfMemory
		}
		return s, nil
	}
	s.Move = p.template.meant(r.State, output.Move())
	if r.InMatch {
		return s, nil
	}
	figures, err := output.Figures(report.Wall)
	if err != nil {
		s.Fault, s.Detail = runner.Unreadable, err.Error()
		return s, nil
	}
	const shallow = 2
	seconds, timed := figures[secondsFigure]
	own := time.Duration(math.Round(seconds * float64(time.Second)))
	if besides := max(0, report.Wall-own); (timed || r.Depth <= shallow) && (p.startUp < 0 || besides < p.startUp) {
		p.startUp = besides
	}
	if timed {
		s.Metrics, s.OwnTime = runner.Timed(own).Metrics, true
		s.Add(float64(report.Wall), bench.UnitWall)
	}
	addFigures(&s, figures)
	s.AddResident(report.Resident)
	return s, nil
}

// figureUnits has the unit of each figure besides the time. A metric of the program's own is named by its unit.
var figureUnits = map[string]string{nodesFigure: bench.UnitNodes, expandedFigure: bench.UnitExpanded, peakFigure: bench.UnitPeak, valueFigure: bench.UnitValue}

func addFigures(s *runner.Sample, figures map[string]float64) {
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		if name != secondsFigure {
			s.Add(figures[name], cmp.Or(figureUnits[name], name))
		}
	}
	if _, counted := figures[nodesFigure]; !counted {
		s.Warning = runner.NoCounts(`it printed no line such as "nodes: 1234"`)
	}
}
