package catalog

import (
	"fmt"
	"maps"
	"sync"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/search"
)

const (
	// verifyDepth is deep enough for a wrong bound to show, and quick in any game.
	verifyDepth = 3
	verifyTable = 1 << 20
)

// verified holds the result of each check, which is the same for any position on a board.
var verified sync.Map

func (s *state[P]) Verify(methods ...Method) error {
	once := func(what string, check func() error) error {
		result, _ := verified.LoadOrStore(fmt.Sprint(s.game.Name, s.size, s.changed, what), sync.OnceValue(check))
		if err := result.(func() error)(); err != nil {
			return fmt.Errorf("%s breaks its contract: %w", what, err)
		}
		return nil
	}
	if !s.game.builtIn {
		if err := once(s.game.Name, s.verifyRules); err != nil {
			return err
		}
	}
	for _, m := range methods {
		if e, err := s.game.findEvaluation(m.Eval); err == nil && !e.builtIn && m.Eval != "" {
			if err := once("the evaluation "+e.Name, func() error { return s.verifyWith(e.Name) }); err != nil {
				return err
			}
		}
		if a, err := FindAlgorithm(m.Algo); err == nil && a.Exact && builders[a.Name] != nil {
			if err := once("the exact algorithm "+a.Name, func() error { return s.verifySearch(a.Name) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *state[P]) verifyRules() error {
	if err := s.verifyWith(""); err != nil {
		return err
	}
	// Sets of positions, and other programs, know a position only by its text.
	text := s.rules.Format(&s.path[0])
	if _, err := game.ParseBoard(text); err != nil && s.game.Diagram != game.Plain {
		return fmt.Errorf("it declares a diagram, so Format must return a board such as \"BW/WB b\", not %.60q: %w", text, err)
	}
	rules, again, err := s.form.Open(text, maps.Clone(s.switches))
	if err != nil {
		return fmt.Errorf("its Open refuses %q, which Format returned: %w", text, err)
	}
	if read := rules.Format(&again); read != text {
		return fmt.Errorf("its Open reads %q, which Format returned, as %q", text, read)
	}
	return nil
}

func (s *state[P]) verifyWith(evaluation string) error {
	evaluator, err := s.evaluator(evaluation)
	if err != nil {
		return err
	}
	return gametest.CheckGame(s.rules, evaluator, s.path[0])
}

func (s *state[P]) verifySearch(algorithm string) error {
	build, err := s.constructor(Method{Algo: algorithm})
	if err != nil {
		return err
	}
	evaluator, err := s.evaluator("")
	if err != nil {
		return err
	}
	searcher, err := build(s.rules, evaluator, search.Options{TableBytes: verifyTable})
	if err != nil {
		return err
	}
	return gametest.CheckSearcher(s.rules, evaluator, s.path[0], searcher, verifyDepth)
}
