// Package agent plays Konane with a program that was written for the course CMPT 355. It is run as
// "agent BOARDFILE B" or "W", prints its own moves and reads the opponent's, a line each.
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
	rows, side, _ := strings.Cut(first.State.Position(), " ")
	if err := a.writeBoard(rows); err != nil {
		return program.Answer{}, fmt.Errorf("cannot write the board for an agent: %w", err)
	}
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

func (a *Agent) writeBoard(rows string) error {
	file, err := os.CreateTemp("", "plybench-board-*.txt")
	if err != nil {
		return err
	}
	a.boardFile = file.Name()
	_, err = file.WriteString(strings.NewReplacer("/", "\n", ".", "O").Replace(rows) + "\n")
	return errors.Join(err, file.Close())
}

// unbuffered runs a job under stdbuf, as the course's driver does. Most agents never flush their
// output, so without it a move would stay in their buffer.
func unbuffered(job process.Job) process.Job {
	job.Env = append(job.Env, "PYTHONUNBUFFERED=1")
	stdbuf, errFind := exec.LookPath("stdbuf")
	path, errPath := filepath.Abs(job.Path)
	if errFind == nil && errPath == nil {
		job.Path, job.Args = stdbuf, slices.Concat([]string{"stdbuf", "-oL", path}, job.Args[1:])
	}
	return job
}

// Move implements [program.Rival]. After the first, each request must be the agent's own last move and one reply later.
func (a *Agent) Move(ctx context.Context, r program.Request) (answer program.Answer, err error) {
	told, limit := "", r.Limit
	if history := r.State.History(); a.moved {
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
