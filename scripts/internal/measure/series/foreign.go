package series

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs"
)

// KnowsRules reports whether a game is in the catalog.
func KnowsRules(game string) bool {
	_, err := catalog.FindGame(game)
	return err == nil
}

func lacksRules(game string) bool { return !KnowsRules(game) }

// listWithoutRules lists the series of a game that is only a name, whose position is passed on.
func (p Plan) listWithoutRules(name string, program *programs.Program) (all []Entry, err error) {
	if len(p.Switches) > 0 || p.Start.Side != "" {
		return nil, fmt.Errorf("plybench does not know the rules of %s, so it takes neither --side nor a rule switch for it", name)
	}
	if strings.ContainsAny(p.Start.Position+p.Start.Moves, "\r\n") {
		return nil, errors.New("--position and --moves must each be one line")
	}
	setup, err := cleanStart(catalog.Setup{Game: name, Position: p.Start.Position, Moves: p.Start.Moves}, program)
	if err != nil {
		return nil, err
	}
	// Any game gives the methods, as they are the program's own.
	methods, err := catalog.Plan{Algos: p.Algos, Evals: p.Evals, Threads: p.Threads, Without: p.Without, TableBytes: p.TableBytes, Foreign: true, Games: []string{""}}.Specs()
	if err != nil {
		return nil, err
	}
	for i := range max(len(p.Sizes), 1) {
		if len(p.Sizes) > 0 {
			size, err := game.ParseSize(p.Sizes[i])
			if err != nil {
				return nil, err
			}
			setup.Size = size.String()
		}
		for _, spec := range methods {
			all = append(all, Entry{Program: program, Spec: catalog.Spec{Setup: setup, Method: spec.Method}})
		}
	}
	return all, nil
}

// notationOf says how much can be checked of the positions of a game that only the program knows.
// One that may read any notation gets them unchecked.
func notationOf(game string, program *programs.Program) (kind positions.Foreign, checked bool) {
	traits, name := program.Traits(), strings.ToLower(game)
	switch {
	case name == "chess" && !traits.PlaysVariant:
		kind = positions.Chess
	case strings.Contains(name, "chess"):
		kind = positions.ChessVariant
	default:
		kind = positions.AnyGame
	}
	return kind, traits.ReadsFEN && lacksRules(game)
}

// cleanStart returns --position and --moves as the program can read them.
func cleanStart(start catalog.Setup, program *programs.Program) (catalog.Setup, error) {
	kind, checked := notationOf(start.Game, program)
	if !checked {
		return start, nil
	}
	typed := cmp.Or(start.Position, "startpos")
	if start.Moves != "" {
		typed += " moves " + start.Moves
	}
	clean, err := kind.Clean(typed)
	if err != nil {
		return start, fmt.Errorf("--position or --moves: %w", err)
	}
	if clean != typed {
		start.Position, start.Moves = clean, ""
	}
	return start, nil
}
