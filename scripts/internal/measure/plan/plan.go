// Package plan works out which series a command is to measure.
package plan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Plan describes many series at once: every combination of its lists that makes
// sense. A value that suits only some games or algorithms goes to those, and
// one that suits none is an error. An empty list means the default.
type Plan struct {
	// Start gives a position, side and moves.
	Start        catalog.Setup
	Games, Sizes []string
	// Switches holds values of rule switches, by name.
	Switches     map[string][]string
	Algos, Evals []string
	Threads      []int
	Without      []string
	TableBytes   int64
	// Study widens the defaults to those of the whole study.
	Study bool
	// Foreign says that Algos and Evals are names in someone else's program.
	Foreign bool
}

// Entry is one series of a plan.
type Entry struct {
	// Name is that of its benchmarks, without a depth.
	Name string
	catalog.Spec
	State catalog.State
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

// Entries lists the series of p, without repeats.
func (p Plan) Entries() ([]Entry, error) {
	boards, err := p.Boards()
	if err != nil {
		return nil, err
	}
	var all []Entry
	var evals fitting
	for _, board := range boards {
		methods, err := p.methods(IsUsual(board.Setup()))
		if err != nil {
			return nil, err
		}
		for _, eval := range orDefault(keep(&evals, p.Evals, p.evalSuits(board.Game())), "") {
			for _, method := range methods {
				method.Eval = eval
				entry, err := p.entry(board, method)
				if err != nil {
					return nil, err
				}
				if !slices.ContainsFunc(all, func(other Entry) bool { return other.Name == entry.Name }) {
					all = append(all, entry)
				}
			}
		}
	}
	return all, evals.err()
}

func (p Plan) entry(board catalog.State, method catalog.Method) (Entry, error) {
	e := Entry{Spec: catalog.Spec{Setup: board.Setup(), Method: method}, State: board}
	if p.Foreign {
		keys := append(e.Setup.Keys(), bench.Key{Name: "eval", Value: method.Eval})
		e.Name = (&bench.Case[struct{}]{Game: e.Setup.Game, Size: e.Setup.Size, Algo: method.Algo, Keys: keys}).Series()
		return e, board.Verify()
	}
	subject, err := board.Subject(method)
	if err != nil {
		return e, err
	}
	e.Name = subject.Series()
	return e, board.Verify(method)
}

func (p Plan) evalSuits(g *catalog.Game) func(string) error {
	return func(eval string) error {
		if _, err := g.FindEvaluation(eval); !p.Foreign {
			return err
		}
		return nil
	}
}

// Unnamed stands for the algorithm of a program that names none.
const Unnamed = "exec"

// The algorithms that are measured unless others are named.
var (
	DefaultAlgos = []string{"minimax", "alphabeta"}
	StudyAlgos   = []string{"minimax", "alphabeta", "pvs"}
	// UsualBoardAlgos are added to a study on each game's usual board.
	UsualBoardAlgos = []string{"tree"}
)

func (p Plan) algos(usualBoard bool) []string {
	switch {
	case len(p.Algos) > 0:
		return p.Algos
	case p.Foreign:
		return []string{Unnamed}
	case !p.Study:
		return DefaultAlgos
	case usualBoard:
		return slices.Concat(UsualBoardAlgos, StudyAlgos)
	}
	return StudyAlgos
}

func (p Plan) methods(usualBoard bool) ([]catalog.Method, error) {
	var methods []catalog.Method
	var counts, techniques fitting
	for _, name := range p.algos(usualBoard) {
		if p.Foreign {
			methods = append(methods, catalog.Method{Algo: name})
			continue
		}
		algo, err := catalog.FindAlgorithm(name)
		if err != nil {
			return nil, err
		}
		threads := keep(&counts, p.Threads, func(n int) error { return catalog.Method{Algo: name, Threads: n}.Check() })
		without := keep(&techniques, p.Without, func(w string) error { return catalog.Method{Algo: name, Without: w}.Check() })
		for _, n := range orDefault(threads, 1) {
			for _, w := range orDefault(without, "") {
				m := catalog.Method{Algo: name, Threads: n, Without: w}
				if algo.Deepens {
					m.TableBytes = p.TableBytes
				}
				methods = append(methods, m)
			}
		}
	}
	return methods, cmp.Or(counts.err(), techniques.err())
}

func orDefault[T any](list []T, fallback T) []T {
	if len(list) == 0 {
		return []T{fallback}
	}
	return list
}
