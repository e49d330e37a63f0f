// Package given opens the program that a user names, of whichever kind.
package given

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/kballard/go-shellquote"

	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/engine"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Spec names a program by one of Exec, Player and Engine.
type Spec struct {
	Exec, Player, Engine string
	// Python is the interpreter of a player, and Options are those of an engine, as NAME=VALUE.
	Python  string
	Options []string
	// Name is the user's own for it, in results.
	Name string
}

// Named reports whether s names a program at all.
func (s Spec) Named() bool { return s.Exec+s.Player+s.Engine != "" }

// Flags returns the arguments that name the program on a command line.
func (s Spec) Flags() (words []string) {
	for _, flag := range [][2]string{{"--exec", s.Exec}, {"--player", s.Player}, {"--python", s.Python}, {"--engine", s.Engine}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	for _, option := range s.Options {
		words = append(words, "--option", option)
	}
	return words
}

// Beside returns another program, named by text: a player if that is a file's name, and otherwise of the kind of s.
func (s Spec) Beside(text string) Spec {
	target, err := python.ParseTarget(text)
	if _, missing := os.Stat(target.Path); err == nil && (s.Player != "" || missing == nil) {
		return Spec{Player: text, Python: s.Python}
	}
	if s.Engine != "" {
		return Spec{Engine: text}
	}
	return Spec{Exec: text}
}

// Command is what a results file tells the program from others by.
func (s Spec) Command() string { return prose.Alias(cmp.Or(s.Exec, shellquote.Join(s.Flags()...))) }

// Program is an open program. Exactly one of its three kinds is set.
type Program struct {
	program.Program
	Spec

	AsCommand *command.Program
	AsPlayer  *python.Player
	AsEngine  *engine.Engine

	supervisor process.Supervisor
}

// Open checks the program as far as can be done without a position. memory is its limit.
func (s Spec) Open(ctx context.Context, memory int64) (*Program, error) {
	p := &Program{Spec: s}
	var err error
	switch {
	case s.Python != "" && s.Player == "":
		err = errors.New("--python names the interpreter of --player")
	case len(s.Options) > 0 && s.Engine == "":
		err = errors.New("--option sets an option of --engine")
	case s.Exec+s.Player+s.Engine != cmp.Or(s.Exec, s.Player, s.Engine):
		err = errors.New("give only one of --exec, --player and --engine")
	case s.Player != "":
		err = p.openPlayer(ctx, memory)
	case s.Engine != "":
		err = p.openEngine(memory)
	default:
		err = p.openCommand(memory)
	}
	if err != nil {
		p.supervisor.Close()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return p, nil
}

func (p *Program) openPlayer(ctx context.Context, memory int64) error {
	target, err := python.ParseTarget(p.Player)
	if err != nil {
		return fmt.Errorf("--player %w", err)
	}
	p.AsPlayer, err = python.Open(ctx, &p.supervisor, target, p.Python, memory)
	p.Program = p.AsPlayer
	return err
}

func (p *Program) openEngine(memory int64) (err error) {
	options := make([]engine.Option, len(p.Options))
	for i, text := range p.Options {
		options[i], err = engine.ParseOption(text)
		if err != nil {
			return fmt.Errorf("--option %w", err)
		}
	}
	p.AsEngine, err = engine.New(&p.supervisor, p.Engine, options, memory)
	if err != nil {
		return fmt.Errorf("--engine: %w", err)
	}
	p.Program = p.AsEngine
	return nil
}

func (p *Program) openCommand(memory int64) error {
	template, err := command.Parse(p.Exec, "{depth}")
	if err != nil {
		return fmt.Errorf("--exec: %w", err)
	}
	p.AsCommand = command.New(&p.supervisor, template, memory)
	p.Program = p.AsCommand
	return nil
}

// Close ends the program for good. It does nothing to a nil one.
func (p *Program) Close() {
	if p != nil {
		p.Program.Close()
		p.supervisor.Close()
	}
}

// TakesDepth reports whether the search of that name can be given a cutoff.
func (p *Program) TakesDepth(algo string) bool {
	return p.AsPlayer == nil || p.AsPlayer.Class(algo).TakesDepth
}

// TakesPositions reports whether the program can be given any position.
func (p *Program) TakesPositions() bool { return p.AsCommand == nil || p.Uses("{position}") }

// Uses reports whether the program has a command with a placeholder, given with its braces.
func (p *Program) Uses(name string) bool {
	return p.AsCommand != nil && p.AsCommand.Uses(name) || p.AsEngine != nil && p.AsEngine.Uses(name)
}

// Flag returns the one that named the program, for a message.
func (p *Program) Flag() string { return p.Flags()[0] }

// Identify returns settings with what tells the program from others. A nil one leaves them as they are.
func (p *Program) Identify(settings results.Settings) results.Settings {
	if p != nil {
		settings.Exec, settings.Program, settings.Edit = p.Command(), cmp.Or(p.Name, p.Files().Name()), p.Files().Digest()
	}
	return settings
}
