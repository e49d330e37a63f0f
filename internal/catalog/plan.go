package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// Plan describes many series at once: every combination of its lists that makes
// sense. A value that suits only some games or algorithms goes to those, and
// one that suits none is an error. An empty list means the default.
type Plan struct {
	Setup      Setup // its Game, Size and Ply are not used
	Games      []string
	Sizes      []string
	Plies      []string
	Algos      []string
	Evals      []string
	Threads    []int
	Without    []string
	TableBytes int64
	// Study widens the defaults to those of the whole study.
	Study bool
	// Foreign says that Algos and Evals are names in someone else's program.
	Foreign bool
}

// Series lists the series of p, without repeats.
func (p Plan) Series() ([]Series, error) {
	setups, err := p.setups()
	if err != nil {
		return nil, err
	}
	var all []Series
	var evals fitting
	names := map[string]bool{}
	for _, setup := range setups {
		g, _ := FindGame(setup.Game)
		methods, err := p.methods(setup.Size == g.Size.String() && setup.Ply != Step)
		if err != nil {
			return nil, err
		}
		for _, eval := range orDefault(keep(&evals, p.Evals, p.evalSuits(g)), "") {
			for _, method := range methods {
				method.Eval = eval
				s := Series{setup, method}
				name, err := p.Name(s)
				if err != nil {
					return nil, err
				}
				if !names[name] {
					names[name], all = true, append(all, s)
				}
			}
		}
	}
	return all, evals.err()
}

// Name returns the benchmark name of one of p's series, without a depth.
func (p Plan) Name(s Series) (string, error) {
	state, err := s.Setup.Open()
	if err != nil {
		return "", err
	}
	if p.Foreign {
		c := bench.Case[struct{}]{Game: s.Setup.Game, Size: s.Setup.Size, Algo: s.Method.Algo, Keys: s.Setup.keys()}
		if s.Method.Eval != "" {
			c.Keys = append(c.Keys, bench.Key{Name: "eval", Value: s.Method.Eval})
		}
		return c.Series(), nil
	}
	subject, err := state.Subject(s.Method)
	if err != nil {
		return "", err
	}
	return subject.Series(), nil
}

func (p Plan) evalSuits(g *Game) func(string) error {
	return func(eval string) error {
		if p.Foreign || slices.Contains(g.Evaluations, eval) {
			return nil
		}
		return fmt.Errorf("unknown evaluation %.60q: %s has %s", eval, g.Name, strings.Join(g.Evaluations, ", "))
	}
}

func (p Plan) games() []string {
	if len(p.Games) > 0 || !p.Study || p.hasPosition() {
		return orDefault(p.Games, "")
	}
	var all []string
	for _, g := range Games {
		all = append(all, g.Name)
	}
	return all
}

func (p Plan) hasPosition() bool { return p.Setup.Position != "" || p.Setup.Moves != "" }

func (p Plan) setups() ([]Setup, error) {
	var setups []Setup
	var sizes, rules fitting
	for _, name := range p.games() {
		g, err := FindGame(name)
		if err != nil {
			return nil, err
		}
		ownSizes := keep(&sizes, p.Sizes, g.checkSize)
		if len(p.Sizes) > 0 && len(ownSizes) == 0 && len(p.Games) == 0 {
			continue // nobody asked for this game by name
		}
		wide := p.Study && !p.hasPosition() && len(p.Sizes) == 0
		if wide {
			ownSizes = g.StudySizes
		}
		base := p.Setup
		base.Game = g.Name
		var wanted []Setup
		for _, size := range orDefault(ownSizes, "") {
			for _, ply := range orDefault(p.Plies, "") {
				base.Size, base.Ply = size, ply
				wanted = append(wanted, base)
			}
		}
		if wide && len(p.Plies) == 0 && slices.Contains(g.switches, "ply") {
			base.Size, base.Ply = "", Step
			wanted = append(wanted, base)
		}
		for _, setup := range wanted {
			state, err := g.dropOthersRules(setup, &rules).Open()
			if err != nil {
				return nil, cmp.Or(sizes.err(), err)
			}
			setups = append(setups, state.Setup())
		}
	}
	return setups, cmp.Or(sizes.err(), rules.err())
}

func (g *Game) checkSize(text string) error {
	size, err := game.ParseSize(text)
	if err == nil {
		_, err = g.initial(size.Width, size.Height)
	}
	return err
}

// dropOthersRules returns s without the switches that belong to another game.
func (g *Game) dropOthersRules(s Setup, rules *fitting) Setup {
	for _, rule := range s.switches() {
		flag := "--" + rule.name + "=" + rule.value
		if slices.Contains(g.switches, rule.name) {
			rules.note(flag, nil)
		} else {
			rules.note(flag, fmt.Errorf("%s does not apply to %s", flag, g.Name))
			rule.reset(&s)
		}
	}
	return s
}

func (p Plan) algos(usualBoard bool) []string {
	switch {
	case len(p.Algos) > 0:
		return p.Algos
	case p.Foreign:
		return []string{"exec"}
	case !p.Study:
		return []string{"minimax", "alphabeta"}
	case usualBoard:
		return []string{"tree", "minimax", "alphabeta", "pvs"}
	}
	return []string{"minimax", "alphabeta", "pvs"}
}

func (p Plan) methods(usualBoard bool) ([]Method, error) {
	var methods []Method
	var counts, techniques fitting
	for _, name := range p.algos(usualBoard) {
		if p.Foreign {
			methods = append(methods, Method{Algo: name})
			continue
		}
		algo, err := search.Lookup(name)
		if err != nil {
			return nil, err
		}
		check := func(m Method) error {
			options, err := m.options()
			return cmp.Or(err, algo.Check(options))
		}
		threads := keep(&counts, p.Threads, func(n int) error { return check(Method{Threads: n}) })
		without := keep(&techniques, p.Without, func(w string) error { return check(Method{Without: w}) })
		for _, n := range orDefault(threads, 1) {
			for _, w := range orDefault(without, "") {
				m := Method{Algo: name, Threads: n, Without: w}
				if algo.Deepens {
					m.TableBytes = p.TableBytes
				}
				if err := check(m); err != nil {
					return nil, err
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
