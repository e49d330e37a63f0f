package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// NewSearcher builds a search of your own.
type NewSearcher[P any] func(game.Game[P], game.Evaluator[P], search.Options) (search.Searcher[P], error)

// added are the algorithms of the user, and builders their constructors by name. Each
// constructor is a NewSearcher for some position type.
var (
	added    []search.Algorithm
	builders = map[string][]any{}
)

// AddAlgorithm adds a search for the games whose positions are of type P. A generic
// one takes a call for each position type that it is to be used on.
func AddAlgorithm[P any](a search.Algorithm, build NewSearcher[P]) error {
	known, err := FindAlgorithm(a.Name)
	isNew := err != nil
	switch _, repeated := builderOf[P](a.Name); {
	case checkName(a.Name) != nil:
		return fmt.Errorf("cannot add an algorithm: %w", checkName(a.Name))
	case build == nil:
		return fmt.Errorf("cannot add the algorithm %q: it needs a constructor", a.Name)
	case repeated || slices.Contains(playerNames, a.Name) || !isNew && (known != a || builders[a.Name] == nil):
		return fmt.Errorf("cannot add the algorithm %q: the name is taken", a.Name)
	case isNew:
		added = append(added, a)
	}
	builders[a.Name] = append(builders[a.Name], build)
	return nil
}

// Algorithms lists the searches, the built-in ones first.
func Algorithms() []search.Algorithm {
	return slices.Concat(search.Algorithms(), []search.Algorithm{search.MonteCarlo()}, added)
}

// FindAlgorithm returns the search with the given name.
func FindAlgorithm(name string) (search.Algorithm, error) {
	var names []string
	for _, a := range Algorithms() {
		if a.Name == name {
			return a, nil
		}
		names = append(names, a.Name)
	}
	return search.Algorithm{}, fmt.Errorf("unknown algorithm %.60q: choose from %s", name, strings.Join(names, ", "))
}

// Textbook names the built-in search that visits a fixed tree, without holding it.
func Textbook(visits search.Visits) string {
	all := search.Algorithms()
	return all[slices.IndexFunc(all, func(a search.Algorithm) bool { return a.Visits == visits && !a.HoldsTree })].Name
}

func builderOf[P any](name string) (NewSearcher[P], bool) {
	for _, builder := range builders[name] {
		if build, ok := builder.(NewSearcher[P]); ok {
			return build, true
		}
	}
	return nil, false
}

// Method says how to search. Empty fields mean defaults.
type Method struct {
	Algo       string `json:"algo"`
	Eval       string `json:"eval,omitempty"`
	Threads    int    `json:"threads,omitempty"`
	TableBytes int64  `json:"table_bytes,omitempty"`
	TreeBytes  int64  `json:"tree_bytes,omitempty"`
	Without    string `json:"without,omitempty"`
}

// Check reports why the algorithm of m cannot run with its settings.
func (m Method) Check() error {
	algorithm, errAlgorithm := FindAlgorithm(m.Algo)
	options, errOptions := m.options()
	if m.Eval != "" && algorithm.IgnoresEvaluation {
		return fmt.Errorf("%s plays its games to the end, so it has no use for the evaluation %q", m.Algo, m.Eval)
	}
	return cmp.Or(errAlgorithm, errOptions, algorithm.Check(options))
}

func (m Method) options() (search.Options, error) {
	without, err := search.ParseTechnique(cmp.Or(m.Without, "none"))
	return search.Options{Threads: m.Threads, TableBytes: m.TableBytes, TreeBytes: m.TreeBytes, Without: without}, err
}

// constructor returns what builds the algorithm of m for this game.
func (s *state[P]) constructor(m Method) (NewSearcher[P], error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	if builders[m.Algo] == nil {
		return func(g game.Game[P], e game.Evaluator[P], o search.Options) (search.Searcher[P], error) {
			return search.New(m.Algo, g, e, o)
		}, nil
	}
	build, ok := builderOf[P](m.Algo)
	if !ok {
		return nil, fmt.Errorf("%s was not added for this board of %s, whose positions are of type %T", m.Algo, s.Game().Name, *new(P))
	}
	return build, nil
}

// AddedAlgorithm reports whether a search is one that a user has added.
func AddedAlgorithm(name string) bool { return builders[name] != nil }
