// Package series names the series that a command is to measure, and takes each to rising depths.
package series

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Entry is one series: a program's search of one position, or of each of a set, at any depth.
type Entry struct {
	// Name is that of its benchmarks, without a depth.
	Name    string
	Program *programs.Program
	catalog.Spec
	// State is nil in a game that only the user's program knows.
	State catalog.State
	// Set holds the positions, if there are many. State is then the start of their game.
	Set *positions.Set
	// WholeGame asks for the game cutoff as well, and Check for a look for faults in the moves.
	WholeGame, Check bool
}

// Of returns the series of a program from one position.
func Of(program *programs.Program, state catalog.State, how catalog.Method) Entry {
	e := Entry{Program: program, Spec: catalog.Spec{Setup: state.Setup(), Method: how}, State: state}
	e.Name = e.name()
	return e
}

// name spells out whatever a user's program was given, as its defaults are not known.
func (e Entry) name() string {
	if e.Program.Traits().FromCatalog {
		if subject, err := e.State.Subject(e.Method); err == nil { // or else it will not be admitted
			return subject.Series()
		}
	}
	keys := append(e.Setup.Keys(), bench.Key{Name: "eval", Value: e.Method.Eval})
	c := bench.Case[struct{}]{Game: e.Setup.Game, Size: e.Setup.Size, Algo: e.Method.Algo, Keys: keys}
	c.Options.Threads = e.Method.Threads
	if bytes := e.Method.TableBytes; bytes > 0 {
		c.Keys = append(c.Keys, bench.Key{Name: "hash", Value: strings.ReplaceAll(human.Bytes(float64(bytes)), " ", "")})
	}
	return c.Series()
}

// Label is Name for people.
func (e Entry) Label() string { return results.Label(e.Name) }

// TakesDepth reports whether the search can be given a cutoff.
func (e Entry) TakesDepth() bool { return !e.Program.Traits().Search(e.Method.Algo).NoDepth }

// NoGames says why the search cannot be taken through the positions of games, or returns nil.
func (e Entry) NoGames() error {
	switch {
	case e.Program.Traits().NoRules:
		return errors.New("--call is given no position")
	case e.State == nil:
		return fmt.Errorf("plybench does not know the rules of %s", e.Setup.Game)
	case !e.Program.Traits().TakesPositions:
		return errors.New("the command has no {position}")
	}
	return nil
}

// Request returns the search that e stands for at a depth.
func (e Entry) Request(depth int, limit time.Duration) runner.Request {
	return runner.Request{State: e.State, Setup: e.Setup, Method: e.Method, Depth: depth, Limit: limit, OneOfMany: e.Set != nil}
}

// From returns e at another position of its game.
func (e Entry) From(state catalog.State) Entry {
	e.Setup, e.State, e.Set = state.Setup(), state, nil
	return e
}

// At returns the entry for position i of a set alone, counted from 0.
func (e Entry) At(i int) (Entry, error) {
	if e.State == nil {
		e.Setup.Position, e.Set = e.Set.Lines[i].Text, nil
		return e, nil
	}
	state, err := e.Set.Open(i)
	if err != nil {
		return e, err
	}
	return e.From(state), nil
}

// Note returns the note from which [Recorded] can run the series again.
func (e Entry) Note() results.Note {
	spec, _ := json.Marshal(e.Spec) // plain strings and numbers
	start := &results.Start{Position: e.Setup.Position, Spec: spec, NoRules: e.State == nil, NoDepth: !e.TakesDepth(), About: e.Program.Traits().Search(e.Method.Algo).About}
	if e.State != nil {
		start.Position = e.State.Position()
	}
	return results.Note{Series: e.Name, Start: start}
}

// Recorded returns how to run a series of a results file again, with whichever of the named programs measured it.
func Recorded(s *results.Series, named []*programs.Program) (e Entry, err error) {
	label := results.Label(s.Name)
	i := slices.IndexFunc(named, func(p *programs.Program) bool { return p.Command() == s.Program.Command })
	switch {
	case s.Start == nil || s.Run == nil:
		return e, fmt.Errorf("%s was not measured by a sweep, so its file does not say how to run it", label)
	case i < 0 && named[0].Command() == "":
		return e, fmt.Errorf("%s is a program of its own, and a command is never run from a results file; name it again with --exec, --player or --engine", label)
	case i < 0:
		return e, fmt.Errorf("%s was not measured with %s; choose among the series with --only", label, named[0].Command())
	case s.Program.Edit != "" && s.Program.Edit != named[i].Files().Digest():
		return e, fmt.Errorf("%s has been edited since %s was measured; sweep it again", named[i].Files().Name(), label)
	}
	e.Name, e.Program = s.RecordedName(), named[i]
	err = json.Unmarshal(s.Start.Spec, &e.Spec)
	if err == nil && !s.Start.NoRules {
		e.State, err = e.Setup.Open()
	}
	if s.Positions != nil {
		e.Set = positions.Of(e.Setup, s.Positions)
	}
	return e, err
}

// ProgramsOf returns those of some entries, in which the series of each program stand together.
func ProgramsOf(entries []Entry) (all []*programs.Program) {
	for _, e := range entries {
		all = append(all, e.Program)
	}
	return slices.Compact(all)
}
