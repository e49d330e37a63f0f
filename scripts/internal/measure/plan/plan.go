// Package plan names and opens the series that a command is to measure.
package plan

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Entry is one series of a plan.
type Entry struct {
	// Name is that of its benchmarks, without a depth.
	Name string
	catalog.Spec
	// State is nil in a game that only the user's program knows.
	State catalog.State
	// Set holds the positions, if there are many. State is then the start of their game.
	Set *positions.Set
	// WholeGame asks for the game cutoff as well, and Check for a look for faults in the moves.
	WholeGame, Check bool
	// About is what a user's program says of itself.
	About results.About
}

// Label is Name for people.
func (e Entry) Label() string { return results.Label(e.Name) }

// Note returns the note from which [Recorded] can run the series again.
func (e Entry) Note() results.Note {
	spec, _ := json.Marshal(e.Spec) // plain strings and numbers
	start := &results.Start{Position: e.Setup.Position, Spec: spec, NoRules: e.State == nil, About: e.About}
	if e.State != nil {
		start.Position = e.State.Position()
	}
	return results.Note{Series: e.Name, Start: start}
}

// Recorded returns how to run a series of a results file again. theirs is the program that the
// user has named now, if any.
func Recorded(s *results.Series, theirs *given.Program) (e Entry, err error) {
	label := results.Label(s.Name)
	switch {
	case s.Start == nil || s.Run == nil:
		return e, fmt.Errorf("%s was not measured by a sweep, so its file does not say how to run it", label)
	case theirs == nil && s.Program.Command != "":
		return e, fmt.Errorf("%s is a program of its own, and a command is never run from a results file; name it again with --exec, --player or --engine", label)
	case theirs != nil && s.Program.Command != theirs.Command():
		return e, fmt.Errorf("%s was not measured with %s; choose among the series with --only", label, theirs.Command())
	case theirs != nil && s.Program.Edit != "" && s.Program.Edit != theirs.Files().Digest():
		return e, fmt.Errorf("%s has been edited since %s was measured; sweep it again", theirs.Files().Name(), label)
	}
	e.Name = s.RecordedName()
	err = json.Unmarshal(s.Start.Spec, &e.Spec)
	if err == nil && !s.Start.NoRules {
		e.State, err = e.Setup.Open()
	}
	if s.Positions != nil {
		e.Set = positions.Of(e.Setup, s.Positions)
	}
	return e, err
}

// Entries lists the series of p, without repeats. They are those of theirs, unless that is nil.
func Entries(p catalog.Plan, theirs *given.Program) (all []Entry, err error) {
	list := listOurs
	if theirs != nil {
		list = func(p catalog.Plan) ([]Entry, error) { return listTheirs(p, theirs) }
	}
	entries, err := list(p)
	for _, entry := range entries {
		if !slices.ContainsFunc(all, func(other Entry) bool { return other.Name == entry.Name }) {
			all = append(all, entry)
		}
	}
	return all, err
}

func listOurs(p catalog.Plan) (all []Entry, err error) {
	specs, err := p.Specs()
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		subject, state, err := spec.Open()
		if err == nil {
			err = state.Verify(spec.Method)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, Entry{Name: subject.Series(), Spec: spec, State: state})
	}
	return all, nil
}

// Over turns entries into series over sets, which open makes once for each board.
func Over(entries []Entry, open func(catalog.Setup) (*positions.Set, error)) error {
	sets, ids := map[string]*positions.Set{}, map[string]string{}
	for i := range entries {
		e := &entries[i]
		board := e.Setup.KeyPath()
		if sets[board] == nil {
			set, err := open(e.Setup)
			if err != nil {
				return err
			}
			sets[board], ids[board] = set, set.ID()
		}
		e.Set, e.Name = sets[board], e.Name+"/"+results.SetKey+"="+ids[board]
	}
	return nil
}

// At returns the entry for position i of a set alone.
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
