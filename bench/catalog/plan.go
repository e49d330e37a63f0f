package catalog

import (
	"cmp"
	"errors"
)

// Plan describes many series at once: every combination of its lists that makes
// sense. A value that suits only some games or algorithms goes to those, and
// one that suits none is an error. An empty list means the default.
type Plan struct {
	// Start gives a position, side and moves.
	Start        Setup
	Games, Sizes []string
	// Switches holds values of rule switches, by name.
	Switches     map[string][]string
	Algos, Evals []string
	Threads      []int
	Without      []string
	TableBytes   []int64
	// Study widens the defaults to those of the whole study.
	Study bool
	// Foreign says that Algos and Evals are names in someone else's program.
	Foreign bool
}

// Specs lists the series of p. One that is named twice, as by the sizes 8 and 8x8, comes twice.
func (p Plan) Specs() ([]Spec, error) {
	boards, err := p.Boards()
	if err != nil {
		return nil, err
	}
	var all []Spec
	var evals fitting
	for _, board := range boards {
		setup := board.Setup()
		methods, err := p.methods(setup.Usual())
		if err != nil {
			return nil, err
		}
		for _, eval := range orDefault(keep(&evals, p.Evals, p.evalSuits(board.Game())), "") {
			for _, method := range methods {
				method.Eval = eval
				all = append(all, Spec{setup, method})
			}
		}
	}
	return all, evals.err()
}

func (p Plan) evalSuits(g *Game) func(string) error {
	return func(eval string) error {
		if _, err := g.findEvaluation(eval); !p.Foreign {
			return err
		}
		return nil
	}
}

// Algorithms returns the names in Algos or else the default ones, which a study widens
// on a game's usual board.
func (p Plan) Algorithms(usualBoard bool) []string {
	switch {
	case len(p.Algos) > 0:
		return p.Algos
	case !p.Study:
		return []string{"minimax", "alphabeta"}
	case usualBoard:
		return []string{"tree", "minimax", "alphabeta", "pvs"}
	}
	return []string{"minimax", "alphabeta", "pvs"}
}

func (p Plan) methods(usualBoard bool) ([]Method, error) {
	if p.Foreign && len(p.Without) > 0 {
		return nil, errors.New("--without switches off techniques of the built-in searches, not of your program")
	}
	var methods []Method
	var counts, techniques fitting
	for _, name := range p.Algorithms(usualBoard) {
		threads, without, tables := orDefault(p.Threads, 0), p.Without, orDefault(p.TableBytes, 0)
		if !p.Foreign {
			algo, err := FindAlgorithm(name)
			if err := cmp.Or(err, algo.CheckDepth()); err != nil {
				return nil, err
			}
			threads = orDefault(keep(&counts, p.Threads, func(n int) error { return Method{Algo: name, Threads: n}.Check() }), 1)
			without = keep(&techniques, p.Without, func(w string) error { return Method{Algo: name, Without: w}.Check() })
			if !algo.Deepens {
				tables = []int64{0}
			}
		}
		for _, n := range threads {
			for _, w := range orDefault(without, "") {
				for _, bytes := range tables {
					methods = append(methods, Method{Algo: name, Threads: n, Without: w, TableBytes: bytes})
				}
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
