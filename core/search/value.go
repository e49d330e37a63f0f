package search

import "github.com/plybench/plybench/core/game"

// pliesToEnd returns how many plies away the win or the loss is that a decisive value stands for.
func pliesToEnd(value game.Value) int { return int(game.Won - max(value, -value)) }

// scoreOf returns 1 if the mover has won a finished game, -1 if it has lost, and otherwise 0.
// Ongoing counts as a draw, as that is the outcome of a position that a [game.Drawer] calls drawn.
func scoreOf(outcome game.Outcome) int32 {
	switch outcome {
	case game.Win:
		return 1
	case game.Loss:
		return -1
	default:
		return 0
	}
}

// finishedValue returns the value of a finished game to its mover.
func finishedValue(outcome game.Outcome) int16 { return int16(scoreOf(outcome)) * game.WinIn(0) }
