package main

import "github.com/plybench/plybench/core/game"

// definition is all that plybench knows of the game. Flags, help and reports are made from it.
var definition = game.Definition[position]{
	Description: game.Description{
		Name: "othello",
		About: "In Othello a side places a disc so as to trap a run of enemy discs against one of its own, and flips that run. " +
			"A side that cannot must pass. When neither can, the side with more discs wins.",
		Initial:          initial,
		Size:             game.Size{Width: 8, Height: 8},
		StudySizes:       []game.Size{{Width: 4, Height: 4}, {Width: 6, Height: 6}, {Width: 8, Height: 8}},
		Diagram:          game.Squares,
		Ending:           ending,
		GreedyEvaluation: "discs",
	},
	Open: open,
	Evaluations: []game.Evaluation[position]{
		{
			Name:  "squares",
			About: "Own discs minus the opponent's, with corners worth the most and the cells beside them the least.",
			New: func(rules game.Rules[position]) game.Evaluator[position] {
				return game.EvaluatorFunc[position](rules.(*othello).squareLead)
			},
		},
		{
			Name:  "discs",
			About: "Own discs minus the opponent's.",
			New: func(rules game.Rules[position]) game.Evaluator[position] {
				return game.EvaluatorFunc[position](rules.(*othello).discLead)
			},
		},
	},
}

func ending(outcome game.Outcome, mover game.Side) string {
	const over = "neither side can place a disc, and "
	switch outcome {
	case game.Win:
		return over + mover.String() + " has more"
	case game.Loss:
		return over + mover.Other().String() + " has more"
	default:
		return over + "they have as many each"
	}
}
