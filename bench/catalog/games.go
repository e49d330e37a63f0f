// Package catalog holds the games, evaluations and algorithms that plybench knows by
// name, and hides their position types, so that a command is written once for all.
//
// To give your own every command, add them with [AddGame], [AddEvaluation] and
// [AddAlgorithm] at the start of main, and then call the cli package's Main. Nothing
// may be added once the catalog is in use.
package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// Game is a game in the catalog.
type Game struct {
	game.Description
	// Evaluations has the default first.
	Evaluations []Evaluation

	forms   []form
	builtIn bool
}

// Evaluation is what an evaluation says of itself.
type Evaluation struct {
	Name, About string
	builtIn     bool
}

// form is a game on one position type.
type form interface {
	holds(game.Size) bool
	open(*origin) (State, error)
}

type typedForm[P any] struct{ game.Definition[P] }

func (f *typedForm[P]) holds(size game.Size) bool { return f.Holds == nil || f.Holds(size) }

var games []*Game

// Games lists the games, the default first.
func Games() []*Game { return slices.Clone(games) }

// FindGame returns the game with the given name; the empty name is the default.
func FindGame(name string) (*Game, error) {
	var names []string
	for _, g := range games {
		if name == "" || strings.EqualFold(name, g.Name) {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return nil, fmt.Errorf("unknown game %.60q: choose from %s", name, strings.Join(names, ", "))
}

// findEvaluation returns the evaluation with the given name; the empty name is the default.
func (g *Game) findEvaluation(name string) (Evaluation, error) {
	var names []string
	for _, e := range g.Evaluations {
		if name == "" || name == e.Name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return Evaluation{}, fmt.Errorf("unknown evaluation %.60q: %s has %s", name, g.Name, strings.Join(names, ", "))
}

// AddGame adds a game. A name may be added again, with another position type, for
// the boards that the earlier definitions do not hold.
func AddGame[P any](d game.Definition[P]) error {
	if err := errors.Join(checkName(d.Name), checkDefinition(d)); err != nil {
		return fmt.Errorf("cannot add the game %q: %w", d.Name, err)
	}
	g, err := FindGame(d.Name)
	if err != nil {
		g = &Game{Description: d.Description}
		games = append(games, g)
	} else if g.forms[len(g.forms)-1].holds(game.Size{Width: game.MaxSide, Height: game.MaxSide}) {
		return fmt.Errorf("cannot add the game %q: the name is taken", d.Name)
	}
	g.forms = append(g.forms, &typedForm[P]{d})
	for _, e := range d.Evaluations {
		g.list(e.Name, e.About)
	}
	return nil
}

// AddEvaluation adds an evaluation to the named game, on the boards whose positions
// are of type P. Konane has two such types, and takes one call for each.
func AddEvaluation[P any](gameName string, e game.Evaluation[P]) error {
	g, err := FindGame(gameName)
	if err != nil {
		return fmt.Errorf("cannot add the evaluation %q: %w", e.Name, err)
	}
	for _, f := range g.forms {
		if typed, ok := f.(*typedForm[P]); ok {
			evaluations := append(slices.Clip(typed.Evaluations), e)
			if err := checkEvaluations(evaluations); err != nil {
				return fmt.Errorf("cannot add to %s: %w", g.Name, err)
			}
			typed.Evaluations = evaluations
			g.list(e.Name, e.About)
			return nil
		}
	}
	return fmt.Errorf("cannot add the evaluation %q: %s has no positions of type %T", e.Name, g.Name, *new(P))
}

func (g *Game) list(evaluation, about string) {
	if _, err := g.findEvaluation(evaluation); err != nil {
		g.Evaluations = append(g.Evaluations, Evaluation{Name: evaluation, About: about})
	}
}

// plainName can stand in a flag, a comma list, a player's settings and a benchmark's name.
var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

func checkName(name string) error {
	if !plainName.MatchString(name) {
		return fmt.Errorf("the name %q must be lower-case letters, digits, hyphens and underscores", name)
	}
	return nil
}

func checkDefinition[P any](d game.Definition[P]) error {
	switch {
	case d.Initial == nil || d.Open == nil:
		return errors.New("it needs Initial and Open")
	case len(d.Evaluations) == 0:
		return errors.New("it needs an evaluation")
	case d.Chains != nil && d.Chains.Join == nil:
		return errors.New("its Chains need Join")
	}
	for _, name := range []string{d.GreedyEvaluation, d.BestEvaluation} {
		if name != "" && !slices.ContainsFunc(d.Evaluations, func(e game.Evaluation[P]) bool { return e.Name == name }) {
			return fmt.Errorf("it names the evaluation %q for a player, but has none of that name", name)
		}
	}
	return errors.Join(checkEvaluations(d.Evaluations), checkSwitches(d.Switches))
}

func checkEvaluations[P any](evaluations []game.Evaluation[P]) error {
	taken := map[string]bool{}
	for _, e := range evaluations {
		if taken[e.Name] || e.New == nil {
			return fmt.Errorf("the evaluation %q needs a name of its own, and New", e.Name)
		}
		if err := checkName(e.Name); err != nil {
			return err
		}
		taken[e.Name] = true
	}
	return nil
}

// joinMoves writes a list of moves as the game's notation has it.
func (g *Game) joinMoves(moves []string) string {
	if g.MovesRunTogether {
		return strings.Join(moves, "")
	}
	return strings.Join(moves, " ")
}

// Added reports whether the game, or its evaluation of that name, is one that a user has added.
func (g *Game) Added(evaluation string) bool {
	e, err := g.findEvaluation(evaluation)
	return !g.builtIn || err == nil && !e.builtIn
}
