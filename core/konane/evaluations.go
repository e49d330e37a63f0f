package konane

import (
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
