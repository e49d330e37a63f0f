package konane

import (
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/builtin"
)

// Small defines Konane on boards of up to 8x8.
func Small() game.Definition[SmallPosition] {
	d := game.Definition[SmallPosition]{
		Description: description(),
		Holds:       func(size game.Size) bool { return max(size.Width, size.Height) <= smallSide },
		Open: func(position string, switches map[string]string) (game.Rules[SmallPosition], SmallPosition, error) {
			return NewSmall(position, rulesOf(switches))
		},
	}
	for _, e := range evaluations {
		d.Evaluations = append(d.Evaluations, builtin.Declare(e.name, e.about, e.small))
	}
	return d
}

// Large defines Konane on any board.
func Large() game.Definition[LargePosition] {
	d := game.Definition[LargePosition]{
		Description: description(),
		Open: func(position string, switches map[string]string) (game.Rules[LargePosition], LargePosition, error) {
			return NewLarge(position, rulesOf(switches))
		},
	}
	for _, e := range evaluations {
		d.Evaluations = append(d.Evaluations, builtin.Declare(e.name, e.about, e.large))
	}
	return d
}

const openingSwitch = "opening"

func rulesOf(switches map[string]string) Rules {
	return Rules{Opening: Opening(switches[openingSwitch])}
}

func description() game.Description {
	square := func(side int) game.Size { return game.Size{Width: side, Height: side} }
	return game.Description{
		Name: "konane",
		About: "Konane starts from a full, chequered board. Each side removes one of its own stones, and from then on " +
			"jumps over an enemy stone, which is captured, and may jump on in a straight line. The side that cannot move loses.",
		Initial:    Initial,
		Size:       square(8),
		StudySizes: []game.Size{square(4), square(6), square(8), square(18)},
		InStudy:    true,
		Switches: []game.Switch{
			{Name: openingSwitch, About: "the stones that may be removed first", Values: []string{string(Course), string(Center), string(Any)}},
		},
		FixedOrder:       true,
		Diagram:          game.Squares,
		ImpliedMover:     impliedMover,
		Ending:           func(_ game.Outcome, mover game.Side) string { return mover.String() + " has no move" },
		GreedyEvaluation: "material",
		BestEvaluation:   "tuned",
	}
}

// impliedMover knows the side to move on a full board and after the first removal.
func impliedMover(board game.Board) (game.Side, bool) {
	holes := board.Find(game.Empty)
	if len(holes) != 1 {
		return game.Dark, len(holes) == 0
	}
	// One hole is the first removal only if the stone that it lacks was dark.
	lightStones := board.Find(game.LightStone)
	return game.Light, len(lightStones) > 0 && lightStones[0].Even() != holes[0].Even()
}
