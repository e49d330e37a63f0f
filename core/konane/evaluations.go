package konane

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/builtin"
)

type (
	smallEvaluation = builtin.Evaluation[SmallPosition]
	largeEvaluation = builtin.Evaluation[LargePosition]
)

// evaluation is one way to score positions, for each kind of board.
type evaluation struct {
	name, about string
	small       func(*SmallGame) game.Evaluator[SmallPosition]
	large       func(*LargeGame) game.Evaluator[LargePosition]
}

// evaluations lists every evaluation, the default first.
var evaluations = []evaluation{
	{"mobility", "Own jumps minus the opponent's, with each stopping point counted.", newSmallMobility, newLargeMobility},
	{"material", "Own stones minus the opponent's.", newSmallMaterial, newLargeMaterial},
	{"movable", "Own stones that can jump minus the opponent's.", newSmallMovable, newLargeMovable},
	{"tuned", "A weighted sum, fitted on self-play, that favours jumps which the opponent cannot take away.", newSmallTuned, newLargeTuned},
}

// Evaluations names the built-in evaluations, the default first.
func Evaluations() []string {
	names := make([]string, len(evaluations))
	for i, e := range evaluations {
		names[i] = e.name
	}
	return names
}

func findEvaluation(name string) (evaluation, error) {
	for _, e := range evaluations {
		if e.name == name {
			return e, nil
		}
	}
	return evaluation{}, fmt.Errorf("unknown Konane evaluation %q: choose from %s", name, strings.Join(Evaluations(), ", "))
}

// Evaluator returns one of [Evaluations] for this board.
func (g *SmallGame) Evaluator(name string) (game.Evaluator[SmallPosition], error) {
	e, err := findEvaluation(name)
	if err != nil {
		return nil, err
	}
	return e.small(g), nil
}

// Evaluator returns one of [Evaluations] for this board.
func (g *LargeGame) Evaluator(name string) (game.Evaluator[LargePosition], error) {
	e, err := findEvaluation(name)
	if err != nil {
		return nil, err
	}
	return e.large(g), nil
}
