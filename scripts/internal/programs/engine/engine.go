// Package engine drives a program that speaks UCI, or UGI, which is UCI for any game.
package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/dialogue"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Engine is a [program.Program]. It is started once, and again only if it has had to be stopped.
type Engine struct {
	supervisor *process.Supervisor
	template   command.Template
	memory     int64
	options    []Option

	running *session
	// root names the start of the game that it plays as a rival. To work that out costs more than a quick move.
	root string
}

// New checks the command, which may have placeholders for the game and the method, but starts nothing.
func New(supervisor *process.Supervisor, text string, options []Option, memory int64) (*Engine, error) {
	template, err := command.Parse(text)
	for _, name := range []string{"{depth}", "{position}", "{chain}"} {
		if err == nil && template.Uses(name) {
			err = fmt.Errorf("an engine is told %s through its protocol, and not in its command", name)
		}
	}
	return &Engine{supervisor: supervisor, template: template, memory: memory, options: options}, err
}

// Files implements [program.Program].
func (e *Engine) Files() source.Files {
	var flags []string // an option may name a network or a book
	for _, option := range e.options {
		flags = append(flags, "--"+strings.ReplaceAll(option.Name, " ", "-")+"="+option.Value)
	}
	return e.template.Files(flags...)
}

// Uses reports whether the command has a placeholder, given with its braces.
func (e *Engine) Uses(name string) bool { return e.template.Uses(name) }

// Close implements [program.Program].
func (e *Engine) Close() {
	if e.running != nil {
		e.running.Say("quit\n")
		e.running.Close()
	}
	e.running = nil
}

// SpeaksUCI starts the engine, and reports whether it knows no UGI. Its game is then chess, unless it is said to be another.
func (e *Engine) SpeaksUCI(ctx context.Context, r program.Request) (bool, error) {
	err := e.Ready(ctx, r)
	return err == nil && e.running.dialect == uci, err
}

// Admit checks, before any work, that the engine starts, takes its options and plays the game of a request.
func (e *Engine) Admit(ctx context.Context, r program.Request) error {
	if err := e.Ready(ctx, r); err != nil || r.State == nil {
		return err
	}
	return e.refuseChess(ctx, r.State.Game())
}

// Ready has the engine running as a request needs it, and says why if it cannot be.
func (e *Engine) Ready(ctx context.Context, r program.Request) error {
	job, err := e.template.Job(command.ValuesOf(r))
	if err != nil {
		return err
	}
	job.Memory = e.memory
	settings := fmt.Sprint(job.Args, r.Method.Threads, r.Method.TableBytes)
	if e.running != nil && e.running.settings == settings {
		return nil
	}
	e.Close()
	dialects := [2]string{ugi, uci}
	if r.State == nil && r.Setup.Game != "" { // a game that plybench does not know is most often chess
		dialects = [2]string{uci, ugi}
	}
	e.running, err = open(ctx, e.supervisor, job, dialects)
	if err != nil {
		return err
	}
	e.running.settings = settings
	err = e.setOptions(ctx, r.Method)
	if err != nil {
		e.Close()
	}
	return err
}

// Ask implements [program.Program].
func (e *Engine) Ask(ctx context.Context, r program.Request) (program.Answer, error) {
	position, err := positionCommand(r)
	if err != nil {
		return program.Failed(err), nil
	}
	for {
		if err := e.Ready(ctx, r); err != nil {
			return program.Failed(err), ctx.Err()
		}
		start := time.Now()
		answer, err := e.running.search(ctx, r, position)
		if err != nil {
			e.Close()
			return dialogue.AnswerOf(ctx, err)
		}
		if r.Continues || !e.running.SuspendedSince(start) {
			return answer, nil
		}
	}
}

func (s *session) search(ctx context.Context, r program.Request, position string) (answer program.Answer, err error) {
	if !r.Continues {
		// Clearing a large table takes time, which is not the search's.
		if err := s.await(ctx, s.dialect+"newgame\n"+position); err != nil {
			return answer, err
		}
		position = ""
	}
	said := progress{figures: map[string]float64{}}
	answer.Wall, err = s.Exchange(ctx, r.Limit, position+goCommand(r), func(line string) bool {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "info":
			said.read(words[1:])
		case words[0] == "bestmove":
			answer.Move = moveOf(words[1:])
			return true
		}
		return false
	})
	answer.Figures, answer.CappedAt = said.figures, said.cappedAt(r)
	if !r.Continues { // reading it costs more than a quick move does
		answer.Resident = s.Resident()
	}
	return answer, err
}
