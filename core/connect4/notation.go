package connect4

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/plybench/plybench/core/game"
)

// initial returns the empty board, in the one-line notation.
func initial(width, height int) (string, error) {
	size := game.Size{Width: width, Height: height}
	if err := checkSize(size); err != nil {
		return "", err
	}
	return game.NewBoard(size, game.Dark, func(game.Cell) game.Stone { return game.Empty }).String(), nil
}

// impliedMover goes by the stone counts, if taking turns could have given them.
func impliedMover(board game.Board) (game.Side, bool) {
	lead := len(board.Find(game.DarkStone)) - len(board.Find(game.LightStone))
	if lead == 1 {
		return game.Light, true
	}
	return game.Dark, lead == 0
}

// parsePosition returns the rules for the board of position, and that position.
// The sides need not have had the same number of turns, so a handicap can be set up.
func parsePosition(position string) (*rules, Position, error) {
	board, err := game.ParseBoard(position)
	if err != nil {
		return nil, Position{}, err
	}
	if err := checkSize(board.Size); err != nil {
		return nil, Position{}, err
	}
	g := &rules{geometry: newGeometry(board.Size)}
	var p Position
	for _, c := range board.Cells() {
		switch stone, below := board.At(c), c.Step(game.Cell{Row: 1}, 1); {
		case stone == game.Empty:
		case board.Contains(below) && board.At(below) == game.Empty:
			return nil, Position{}, &game.RowError{Row: c.Row, Err: fmt.Errorf("the stone in column %d is floating: the cell below it is empty", c.Col+1)}
		case stone == game.StoneOf(board.Mover):
			p.own |= g.bit(c)
		default:
			p.foe |= g.bit(c)
		}
	}
	switch {
	case g.hasFour(p.own) && g.hasFour(p.foe):
		return nil, Position{}, errors.New("both sides have four in a line, but the game ends with the first")
	case g.hasFour(p.own):
		return nil, Position{}, fmt.Errorf("%s has four in a line, so it moved last and cannot be the side to move", board.Mover)
	}
	g.evenMover = board.Mover ^ parity(&p)
	return g, p, nil
}

// Format implements [game.Notation].
func (g *rules) Format(p *Position) string {
	mover := g.Mover(p)
	return game.NewBoard(g.size, mover, func(c game.Cell) game.Stone {
		switch {
		case p.own&g.bit(c) != 0:
			return game.StoneOf(mover)
		case p.foe&g.bit(c) != 0:
			return game.StoneOf(mover.Other())
		}
		return game.Empty
	}).String()
}

// Moves implements [game.Notation]. A move is its column, from 1.
func (g *rules) Moves(p *Position) []string {
	var names []string
	for _, child := range g.Successors(nil, p) {
		names = append(names, strconv.Itoa(1+g.column(bits.TrailingZeros64(child.foe^p.own))))
	}
	return names
}

// ParseMove implements [game.Notation]. A run of columns, such as "4453", is several plies.
func (g *rules) ParseMove(p *Position, text string) ([]int, error) {
	columns := []rune(text)
	if len(columns) == 0 {
		return nil, fmt.Errorf("a move is a column from 1 to %d", g.size.Width)
	}
	var plies []int
	for i, column := range columns {
		ply, err := g.parseColumn(p, column)
		if err != nil {
			if len(columns) > 1 {
				err = fmt.Errorf("move %d of the run: %w", i+1, err)
			}
			return nil, err
		}
		plies = append(plies, ply)
		p = &g.Successors(nil, p)[ply]
	}
	return plies, nil
}

// parseColumn returns the index of the successor that drops a stone in column.
func (g *rules) parseColumn(p *Position, column rune) (int, error) {
	ply := slices.Index(g.Moves(p), string(column))
	switch outcome := g.Outcome(p); {
	case ply >= 0:
		return ply, nil
	case column < '0' || column > '9':
		return 0, fmt.Errorf("%q is not a column: the columns are 1 to %d", column, g.size.Width)
	case outcome != game.Ongoing:
		return 0, fmt.Errorf("the game has already ended, as %s", ending(outcome, g.Mover(p)))
	case column == '0' || int(column-'0') > g.size.Width:
		return 0, fmt.Errorf("there is no column %c: the columns are 1 to %d", column, g.size.Width)
	}
	return 0, fmt.Errorf("column %c is full", column)
}
