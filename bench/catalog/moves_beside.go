package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/internal/diagram"
	"github.com/plybench/plybench/core/game"
)

// besideError is a fault in the moves that are written beside a position.
type besideError struct{ error }

func (e besideError) Unwrap() error { return e.error }

// playBeside plays the moves that are written beside the position start. They may
// instead be those that led to it, which is then returned with them as its history.
func playBeside(start State, beside []diagram.Moves) (State, error) {
	var lists []string
	for _, moves := range beside {
		if !mayBeCounters(start, moves) {
			lists = append(lists, moves.Text)
		} else if _, err := start.PlayAll(moves.Text); err == nil {
			return nil, fmt.Errorf("%q beside the position could be a counter or moves; take it out, or give it with --moves", moves.Text)
		}
	}
	if lists == nil {
		return start, nil
	}
	moves := strings.Join(lists, " ")
	end, err := start.PlayAll(moves)
	replayed, ledHere := replay(start, moves)
	switch {
	case ledHere && err == nil:
		return nil, errors.New("the moves beside the position lead to it, and could also follow from it; give the position or the moves, not both")
	case ledHere:
		return replayed, nil
	case err != nil:
		return nil, fmt.Errorf("beside the position: %w", err)
	}
	return end, nil
}

// mayBeCounters reports whether moves could be no more than figures, such as a count of moves.
func mayBeCounters(start State, moves diagram.Moves) bool {
	numbers := moves.Numbers()
	if !start.Game().MovesRunTogether {
		const rowsAndColumns = 4 // as a course program prints a move
		return numbers != nil && len(numbers) < rowsAndColumns
	}
	if moves.Labelled {
		board, _ := game.ParseBoard(start.Position()) // a game with a diagram formats a board
		return moves.Text == strconv.Itoa(board.Area()-len(board.Find(game.Empty)))
	}
	return numbers != nil && len(numbers) <= 2 && !slices.ContainsFunc(numbers, func(n string) bool { return len(n) > 2 })
}

// replay plays moves from the start of the game, and reports whether they lead to the position of s.
func replay(s State, moves string) (end State, ledHere bool) {
	setup := s.Setup()
	if setup.Position == "" {
		return nil, false
	}
	setup.Position, setup.Moves = "", moves
	end, err := setup.Open()
	return end, err == nil && end.Position() == s.Position()
}
