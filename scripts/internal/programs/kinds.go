package programs

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/builtin"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/engine"
	"github.com/plybench/plybench/scripts/internal/programs/haskell"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// kinds has a line for each kind of program. No other file knows them.
var kinds = []*runner.Kind{
	builtin.SimpleKind,
	builtin.SearchKind,
	command.Kind,
	engine.Kind,
	command.AgentKind,
	python.Kind, // after those, since a command may name a Python file too
	haskell.Kind,
}

// Ours returns the spec of a search of the catalog, or of any of them if style names none.
func Ours(style catalog.Style) runner.Spec {
	return runner.Spec{Kind: builtin.SearchKind, Style: style}
}

// IsHuman reports whether a player is a person at the terminal.
func IsHuman(s runner.Spec) bool { return s.Kind == builtin.SimpleKind && s.Algo == builtin.Human }

// Measurable returns the kinds that have a flag.
func Measurable() []*runner.Kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k *runner.Kind) bool { return k.Flag == "" })
}

// Named returns the program that the flag of a kind names. Where kinds share a flag, it is of the first that can read it.
func Named(kind *runner.Kind, text string) runner.Spec {
	for _, other := range kinds {
		if other.Flag == kind.Flag && other.Read != nil {
			if _, _, ok := other.Read(text); ok {
				return runner.Spec{Kind: other, Program: text}
			}
		}
	}
	return runner.Spec{Kind: kind, Program: text}
}

// IsProject reports whether a folder is one program as a whole.
func IsProject(folder string) bool { return haskell.IsProject(folder) }

// Children has what this program must run when it is started again with one of these arguments.
var Children = map[string]func(stdin io.Reader, stdout io.Writer) error{
	builtin.WorkerCommand:  builtin.Serve,
	process.ConfineCommand: func(io.Reader, io.Writer) error { return process.Confine() },
	process.GuardCommand: func(stdin io.Reader, _ io.Writer) error {
		process.Guard(stdin)
		return nil
	},
}

func unknownPlayer() error {
	return fmt.Errorf("unknown player: choose from %s, or give FILE.py[:Class][,depth=D], FOLDER[:NAME], exec:cmd=, engine:cmd= or agent:cmd=", strings.Join(builtin.Names(), ", "))
}
