// Package plan names and opens the series that a command is to measure.
package plan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Entry is one series of a plan.
type Entry struct {
	// Name is that of its benchmarks, without a depth.
	Name string
	catalog.Spec
	State catalog.State
	// Set holds the positions, if there are many. State is then the start of their game.
	Set *positions.Set
	// WholeGame asks for the game cutoff as well.
	WholeGame bool
}

// Label is Name for people.
func (e Entry) Label() string { return results.Label(e.Name) }

// Note returns the note from which [Recorded] can run the series again.
func (e Entry) Note() results.Note {
	spec, _ := json.Marshal(e.Spec) // plain strings and numbers
	return results.Note{Series: e.Name, Start: &results.Start{Position: e.State.Position(), Spec: spec}}
}

// Recorded returns how to run a series of a results file again.
func Recorded(s *results.Series) (spec catalog.Spec, err error) {
	switch {
	case s.Start == nil || s.Run == nil:
		return spec, fmt.Errorf("%s was not measured by a sweep, so its file does not say how to run it", results.Label(s.Name))
	case s.Run.Settings.Exec != "":
		return spec, fmt.Errorf("%s is a program of its own, and a command is never run from a results file", results.Label(s.Name))
	}
	err = json.Unmarshal(s.Start.Spec, &spec)
	return spec, err
}

// Unnamed stands for the algorithm of a program that names none.
const Unnamed = "exec"

// Entries lists the series of p, without repeats.
func Entries(p catalog.Plan) (all []Entry, err error) {
	if p.Foreign && len(p.Algos) == 0 {
		p.Algos = []string{Unnamed}
	}
	specs, err := p.Specs()
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		entry, err := open(spec, p.Foreign)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(all, func(other Entry) bool { return other.Name == entry.Name }) {
			all = append(all, entry)
		}
	}
	return all, nil
}

func open(spec catalog.Spec, foreign bool) (Entry, error) {
	state, err := spec.Setup.Open()
	if err != nil {
		return Entry{}, err
	}
	if foreign {
		keys := append(spec.Setup.Keys(), bench.Key{Name: "eval", Value: spec.Method.Eval})
		c := bench.Case[struct{}]{Game: spec.Setup.Game, Size: spec.Setup.Size, Algo: spec.Method.Algo, Keys: keys}
		c.Options.Threads = spec.Method.Threads
		if bytes := spec.Method.TableBytes; bytes > 0 {
			c.Keys = append(c.Keys, bench.Key{Name: "hash", Value: strings.ReplaceAll(units.Bytes(float64(bytes)), " ", "")})
		}
		return Entry{Name: c.Series(), Spec: spec, State: state}, state.Verify()
	}
	subject, err := state.Subject(spec.Method)
	if err != nil {
		return Entry{}, err
	}
	return Entry{Name: subject.Series(), Spec: spec, State: state}, state.Verify(spec.Method)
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
	state, err := e.Set.Open(i)
	if err != nil {
		return e, err
	}
	e.Setup, e.State, e.Set = state.Setup(), state, nil
	return e, nil
}
