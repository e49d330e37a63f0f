package connect4

import "github.com/plybench/plybench/core/game"

// Definition defines Connect Four.
func Definition() game.Definition[Position] {
	return game.Definition[Position]{
		Description: game.Description{
			Name: "connect4",
			About: "In Connect Four the sides take turns to drop a stone into a column that is not full. " +
				"Four in a row, a column or a diagonal wins, and a full board without them is a draw.",
			Initial:          initial,
			Size:             game.Size{Width: 7, Height: 6},
			StudySizes:       []game.Size{{Width: 5, Height: 4}, {Width: 6, Height: 5}, {Width: 7, Height: 6}},
			FixedOrder:       true,
			Diagram:          game.Columns,
			ImpliedMover:     impliedMover,
			MovesRunTogether: true,
			Ending:           ending,
		},
		Open: func(position string, _ map[string]string) (game.Rules[Position], Position, error) {
			return parsePosition(position)
		},
		Evaluations: []game.Evaluation[Position]{{
			Name:  "lines",
			About: "The sum, over every line of four cells, of own stones in it minus the opponent's.",
			New:   func(g game.Rules[Position]) game.Evaluator[Position] { return newLines(g.(*rules)) },
		}},
	}
}

func ending(outcome game.Outcome, mover game.Side) string {
	if outcome == game.Draw {
		return "the board is full"
	}
	return mover.Other().String() + " has four in a line"
}
