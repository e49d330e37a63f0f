// Package engine drives a program that speaks UCI, or UGI, which is UCI for any game.
package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
)

// Kind is such a program.
var Kind = &runner.Kind{
	Word: "engine", Settings: []string{"depth", "time", "nodes", "threads", "hash", runner.OptionSetting},
	Help: "engine:time=T,cmd=COMMAND  a UGI engine; depth= and nodes= will do too",
	Flag: "engine", Usage: "take this `COMMAND`, a UCI or UGI engine",
	Heavy: true, Open: newEngine,
}

// engine is started once, and again only if it has had to be stopped.
type engine struct {
	host     runner.Host
	template command.Template
	options  []runner.Option

	running *session
	// root names the start of the game that it is playing. To work that out costs more than a quick move.
	root string
}

// newEngine checks the command, which may have placeholders for the game and the method, but starts nothing.
func newEngine(_ context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
	template, err := command.Parse(spec.Program)
	for _, name := range []string{"{depth}", "{position}", "{chain}"} {
		if err == nil && template.Uses(name) {
			err = fmt.Errorf("an engine is told %s through its protocol, and not in its command", name)
		}
	}
	return &engine{host: host, template: template, options: spec.Options}, err
}

func (e *engine) Traits() runner.Traits {
	return runner.Traits{
		Unnamed: e.template.Unnamed("engine"), TakesPositions: true, TakesMidTurn: true, TakesHistory: true, TakesTime: true,
		Remembers: true, WritesMoves: true, ReadsFEN: true, PlaysVariant: slices.ContainsFunc(e.options, setsVariant),
	}
}

func (e *engine) Files() source.Files {
	var flags []string // an option may name a network or a book
	for _, option := range e.options {
		flags = append(flags, "--"+strings.ReplaceAll(option.Name, " ", "-")+"="+option.Value)
	}
	return e.template.Files(flags...)
}

func (e *engine) Twin() runner.Runner {
	return &engine{host: e.host, template: e.template, options: e.options}
}

func (e *engine) Close() (stderr string) {
	if e.running != nil {
		e.running.Say("quit\n")
		stderr = e.running.Close()
	}
	e.running = nil
	return stderr
}

// Admit starts the engine, to see that it takes its options and plays the game.
func (e *engine) Admit(ctx context.Context, requests ...runner.Request) error {
	err := e.template.Distinguishes(requests, true)
	for i := 0; err == nil && i < len(requests); i++ {
		err = e.ready(ctx, requests[i])
		if state := requests[i].State; err == nil && state != nil {
			err = e.refuseChess(ctx, state)
		}
	}
	return err
}

// ready has the engine running as a request needs it, and says why if it cannot be.
func (e *engine) ready(ctx context.Context, r runner.Request) error {
	if r.Continues && e.running != nil {
		return nil
	}
	job, err := e.template.Job(command.ValuesOf(r))
	if err != nil {
		return err
	}
	job.Memory = e.host.Memory
	settings := fmt.Sprint(job.Args, r.Method.Threads, r.Method.TableBytes)
	if e.running != nil && e.running.settings == settings {
		return nil
	}
	e.Close()
	dialects := [2]string{ugi, uci}
	if r.State == nil && r.Setup.Game != "" { // a game that plybench does not know is most often chess
		dialects = [2]string{uci, ugi}
	}
	e.running, err = open(ctx, e.host.Supervisor, job, dialects)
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

func (e *engine) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	position, err := e.positionCommand(r)
	if err != nil {
		return runner.Failed(err), nil
	}
	for {
		if err := e.ready(ctx, r); err != nil {
			return runner.Failed(err), ctx.Err()
		}
		start := time.Now()
		s, err := e.running.search(ctx, r, position)
		if err != nil {
			e.Close()
			return runner.SampleOf(ctx, err)
		}
		switch {
		case r.Continues:
			return s, nil
		case e.running.SuspendedSince(start):
			continue
		case r.State != nil && r.State.MoveCount() > 0:
			if _, illegal := s.Play(r.State); illegal != nil {
				err = e.refuseOtherGame(ctx, r.State)
			}
		}
		return s, err
	}
}

func (s *session) search(ctx context.Context, r runner.Request, position string) (runner.Sample, error) {
	if !r.Continues {
		// Clearing a large table takes time, which is not the search's.
		if err := s.await(ctx, s.dialect+"newgame\n"+position); err != nil {
			return runner.Sample{}, err
		}
		if position = ""; r.OnClock() {
			s.first = catalog.FirstMover(r.State)
		}
	}
	said, move := progress{figures: map[string]float64{}}, ""
	took, err := s.Exchange(ctx, r.Limit, position+goCommand(r, s.dialect, s.first), func(line string) bool {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "info":
			said.read(words[1:])
		case words[0] == "bestmove":
			move = moveOf(words[1:])
			return true
		}
		return false
	})
	sample := runner.Timed(took)
	sample.Move = move
	said.addTo(&sample, r.State)
	if !r.Continues && !r.InMatch { // these cost more than a quick move does
		sample.AddResident(s.Resident())
		sample.Warning = warningOf(sample, r.State)
	}
	return sample, err
}

func warningOf(s runner.Sample, state catalog.State) string {
	if state != nil && s.Move != "" {
		if _, err := state.Play(s.Move); err != nil {
			return fmt.Sprintf("its move %.20q is not legal in %s; if it plays another game, name that with --game", s.Move, state.Game().Name)
		}
	}
	if _, counted := s.Lookup(bench.UnitNodes); !counted {
		return runner.NoCounts(`it sent no "info" with "nodes"`)
	}
	return ""
}
