// Package konane implements Konane on boards with sides of up to 26.
//
// A stone never leaves the colour it starts on, so one occupancy bit a cell
// describes a board. [SmallGame] keeps a board of up to 8x8 in one word, and
// [LargeGame] keeps any board in one word a row. Both follow the same rules,
// give moves in the same order and have the same evaluations.
package konane

import (
	"errors"
	"fmt"

	"github.com/plybench/plybench/core/game"
)

// Rules are the choices that Konane leaves open. The zero value is the default.
type Rules struct {
	Opening Opening
}

// Initial returns the starting position of a board, in the one-line notation.
func Initial(width, height int) (string, error) {
	l := layout{size: game.Size{Width: width, Height: height}, darkEven: true}
	if err := checkSize(l.size); err != nil {
		return "", err
	}
	return l.board(game.Dark, func(game.Cell) bool { return true }).String(), nil
}

func checkSize(size game.Size) error {
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > game.MaxSide || size.Area() < 2 {
		return fmt.Errorf("size %s does not suit Konane, which needs sides of 1 to %d and at least two cells", size, game.MaxSide)
	}
	return nil
}

// The directions of a jump, in the order of the moves.
var (
	up    = game.Cell{Row: -1}
	right = game.Cell{Col: 1}
	down  = game.Cell{Row: 1}
	left  = game.Cell{Col: -1}
)

// layout is what stays the same through a game, whatever holds the stones.
type layout struct {
	size     game.Size
	darkEven bool // dark stones stand on the colour of (0,0)
	removals removals
}

// newLayout reads a position and works out the board that it stands on.
func newLayout(position string, rules Rules) (layout, game.Board, error) {
	board, err := game.ParseBoard(position)
	if err != nil {
		return layout{}, board, err
	}
	if err := errors.Join(checkSize(board.Size), rules.Opening.check()); err != nil {
		return layout{}, board, err
	}
	l := layout{size: board.Size, darkEven: mostlyDarkEven(board)}
	for _, c := range board.Cells() {
		if stone := board.At(c); stone != game.Empty && stone != game.StoneOf(l.owner(c)) {
			err := fmt.Errorf("the %s stone on %s is off its colour: Konane stones stay chequered", l.owner(c).Other(), board.Name(c))
			return layout{}, board, &game.RowError{Row: c.Row, Err: err}
		}
	}
	l.removals = newRemovals(&l, rules.Opening)
	return l, board, nil
}

// mostlyDarkEven lets the stones vote on the chequering, so that an error
// names the stray stone and not all the others.
func mostlyDarkEven(board game.Board) bool {
	votes := 0
	for _, c := range board.Cells() {
		switch stone := board.At(c); {
		case stone == game.Empty:
		case (stone == game.DarkStone) == c.Even():
			votes++
		default:
			votes--
		}
	}
	return votes >= 0
}

// owner returns the side whose stones can stand on c.
func (l *layout) owner(c game.Cell) game.Side {
	if c.Even() == l.darkEven {
		return game.Dark
	}
	return game.Light
}

func (l *layout) board(mover game.Side, occupied func(game.Cell) bool) game.Board {
	return game.NewBoard(l.size, mover, func(c game.Cell) game.Stone {
		if occupied(c) {
			return game.StoneOf(l.owner(c))
		}
		return game.Empty
	})
}

// lostUnless returns the outcome for a side that can or cannot move.
func lostUnless(canMove bool) game.Outcome {
	if canMove {
		return game.Ongoing
	}
	return game.Loss
}
