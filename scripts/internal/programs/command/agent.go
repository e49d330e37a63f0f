package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// AgentKind is a Konane player that was written for the course CMPT 355. It is run as "agent BOARDFILE B"
// or "W", prints its own moves and reads the opponent's, a line each. Some take the line only as their
// cue, and read the file again, which the course's driver keeps up to date.
var AgentKind = &runner.Kind{
	Word: "agent", Help: "agent:cmd=COMMAND          a CMPT 355 agent",
	Customs: func(string) catalog.Setup {
		return catalog.Setup{Game: agentGame, Switches: map[string]string{"opening": "center"}}
	},
	Open: func(_ context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
		template, err := Parse(spec.Program)
		return &agent{host: host, template: template}, err
	},
}

const agentGame = "konane"

// agentStartUp is added to the limit on the first move. An agent does not say when it has started to think.
const agentStartUp = 5 * time.Second

type agent struct {
	host     runner.Host
	template Template

	running   *runner.Dialogue
	boardFile string
}

func (*agent) Traits() runner.Traits { return runner.Traits{Remembers: true, WritesMoves: true} }
func (a *agent) Files() source.Files { return a.template.Files() }
func (a *agent) Twin() runner.Runner { return &agent{host: a.host, template: a.template} }

func (*agent) Admit(_ context.Context, requests ...runner.Request) error {
	for _, r := range requests {
		if r.State.Game().Name != agentGame {
			return runner.Misusef("an agent plays only %s", agentGame)
		}
	}
	return nil
}

// Search needs each later request to be the agent's own last move and one reply further on.
func (a *agent) Search(ctx context.Context, r runner.Request) (s runner.Sample, err error) {
	if !r.Continues {
		a.Close()
	}
	if err := a.writeBoard(r.State); err != nil {
		return s, err
	}
	told, limit := "", r.Limit
	if history := r.State.History(); r.Continues {
		told = strings.ToUpper(history[len(history)-1]) + "\n"
	} else if err := a.start(r); err != nil {
		return runner.Failed(err), nil
	} else if limit > 0 {
		limit += agentStartUp
	}
	took, err := a.running.Exchange(ctx, limit, told, func(line string) bool {
		s.Move = strings.TrimSpace(line)
		return s.Move != ""
	})
	if err != nil {
		return runner.SampleOf(ctx, err)
	}
	if r.Continues {
		s.Add(float64(took), bench.UnitTime)
	}
	return s, nil
}

// start runs the agent, which is to move on the board that it is started with.
func (a *agent) start(first runner.Request) error {
	_, side, _ := strings.Cut(first.State.Position(), " ")
	job, err := a.template.Job(ValuesOf(first))
	if err == nil {
		job.Args, job.Memory = append(job.Args, a.boardFile, strings.ToUpper(side)), a.host.Memory
		a.running, err = runner.Start(a.host.Supervisor, unbuffered(job))
	}
	return err
}

// writeBoard makes the board file, and later writes over it, as an agent may keep it open.
func (a *agent) writeBoard(state catalog.State) (err error) {
	var file *os.File
	if a.boardFile == "" {
		file, err = os.CreateTemp("", "board*.txt") // short, as an agent may copy the path into a small buffer
	} else {
		file, err = os.OpenFile(a.boardFile, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	}
	if err == nil {
		a.boardFile = file.Name()
		rows, _, _ := strings.Cut(state.Position(), " ")
		_, err = file.WriteString(strings.NewReplacer("/", "\n", ".", "O").Replace(rows) + "\n")
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the board for an agent: %w", err)
	}
	return nil
}

// unbuffered runs a job under stdbuf, as the course's driver does. Most agents never flush their
// output, so without it a move would stay in their buffer.
func unbuffered(job process.Job) process.Job {
	job.Env = append(job.Env, "PYTHONUNBUFFERED=1")
	stdbuf, errFind := exec.LookPath("stdbuf")
	path, errPath := filepath.Abs(job.Path)
	if errFind == nil && errPath == nil {
		job.Path, job.Args = stdbuf, slices.Concat([]string{"stdbuf", "-i0", "-o0", "-e0", path}, job.Args[1:])
	}
	return job
}

func (a *agent) Close() (stderr string) {
	stderr = a.running.Close()
	if a.boardFile != "" {
		_ = os.Remove(a.boardFile) // the agent may have done so
	}
	a.running, a.boardFile = nil, ""
	return stderr
}
