package main

import "github.com/plybench/plybench/core/game"

// An evaluation guesses the worth of a position to the side to move. It need not
// spot a finished game: the search asks Outcome for that.

// discLead is own discs minus enemy discs.
func (g *othello) discLead(p *position) game.Value {
	var lead game.Value
	for _, c := range g.cells {
		lead += sign(p, c)
	}
	return lead
}

// squareLead is discLead with each disc weighed by where it stands.
func (g *othello) squareLead(p *position) game.Value {
	var lead game.Value
	for _, c := range g.cells {
		lead += sign(p, c) * g.worth(c)
	}
	return lead
}

// sign is 1 for a disc of the side to move, -1 for an enemy disc, and 0 for no disc.
func sign(p *position, c game.Cell) game.Value {
	switch p.at(c) {
	case game.Empty:
		return 0
	case game.StoneOf(p.mover):
		return 1
	default:
		return -1
	}
}

func (g *othello) worth(c game.Cell) game.Value {
	// How far c is from the nearest edge, each way.
	rows, cols := min(c.Row, g.size.Height-1-c.Row), min(c.Col, g.size.Width-1-c.Col)
	switch {
	case rows == 0 && cols == 0:
		return 20 // a disc in a corner can never be flipped
	case rows <= 1 && cols <= 1:
		return -4 // one beside a corner opens it to the opponent
	case rows == 0 || cols == 0:
		return 3
	}
	return 1
}
