// Package agent plays Konane with a program that was written for the course CMPT 355. It is run as
// "agent BOARDFILE B" or "W", prints its own moves and reads the opponent's, a line each. Some
// take the line only as their cue, and read the file again, which the course's driver keeps up to date.
package agent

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

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/dialogue"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// The course's game, and the rule switch by which its opening differs from the default.
const (
	Game    = "konane"
	Switch  = "opening"
	Opening = "center"
)

// startUp is added to the limit on the first move. An agent does not say when it has started to think.
const startUp = 5 * time.Second

// Suits reports why an agent cannot play from a position.
func Suits(state catalog.State) error {
	if state.Game().Name != Game {
		return fmt.Errorf("an agent plays only %s", Game)
	}
	return nil
}

// Agent is a [program.Rival].
type Agent struct {
	supervisor *process.Supervisor
	template   command.Template
	memory     int64

	running   *dialogue.Dialogue
	boardFile string
	// moved says that the process has given its first move.
	moved bool
}

// New returns the agent that t runs, with a limit on its memory.
func New(supervisor *process.Supervisor, t command.Template, memory int64) *Agent {
	return &Agent{supervisor: supervisor, template: t, memory: memory}
}

// Begin implements [program.Rival]. The agent is to move on the board that it is started with.
func (a *Agent) Begin(_ context.Context, first program.Request) (program.Answer, error) {
	a.End()
	if err := a.writeBoard(first.State); err != nil {
		return program.Answer{}, err
	}
	_, side, _ := strings.Cut(first.State.Position(), " ")
	job, err := a.template.Job(command.ValuesOf(first))
	if err == nil {
		job.Args, job.Memory = append(job.Args, a.boardFile, strings.ToUpper(side)), a.memory
		a.running, err = dialogue.Start(a.supervisor, unbuffered(job))
	}
	if err != nil {
		return program.Failed(err), nil
	}
	return program.Answer{}, nil
}

// writeBoard makes the board file, and later writes over it, as an agent may keep it open.
func (a *Agent) writeBoard(state catalog.State) (err error) {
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

// Move implements [program.Rival]. After the first, each request must be the agent's own last move and one reply later.
func (a *Agent) Move(ctx context.Context, r program.Request) (answer program.Answer, err error) {
	told, limit := "", r.Limit
	if history := r.State.History(); a.moved {
		if err := a.writeBoard(r.State); err != nil {
			return answer, err
		}
		told = strings.ToUpper(history[len(history)-1]) + "\n"
	} else if limit > 0 {
		limit += startUp
	}
	took, err := a.running.Exchange(ctx, limit, told, func(line string) bool {
		answer.Move = strings.TrimSpace(line)
		return answer.Move != ""
	})
	if err != nil {
		return dialogue.AnswerOf(ctx, err)
	}
	if a.moved {
		answer.Wall = took
	}
	a.moved = true
	return answer, nil
}

// End implements [program.Rival].
func (a *Agent) End() (stderr string) {
	if a.running != nil {
		a.running.Close()
		stderr = a.running.Stderr()
	}
	if a.boardFile != "" {
		_ = os.Remove(a.boardFile) // the agent may have done so
	}
	a.running, a.boardFile, a.moved = nil, "", false
	return stderr
}
