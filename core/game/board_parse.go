package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxRows is the height of the tallest board of any game: one column of Connect Four.
const maxRows = 63

// ErrNoSide is returned, with an otherwise good board, for a position that
// does not say whose move it is.
var ErrNoSide = errors.New("the position does not say whose move it is")

// RowError is a fault in one row of a board, so that a reader of files can
// name the line that the row came from.
type RowError struct {
	Row int // from 0
	Err error
}

func (e *RowError) Error() string { return fmt.Sprintf("row %d from the top: %v", e.Row+1, e.Err) }
func (e *RowError) Unwrap() error { return e.Err }

// ParseBoard reads the one-line form: rows joined by "/", then the side to move.
// A number stands for that many empty cells, and later fields are ignored.
func ParseBoard(text string) (Board, error) {
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return Board{}, errors.New("the position is empty")
	}
	rows := strings.SplitN(fields[0], "/", maxRows+2)
	for i, row := range rows {
		cells, err := expandNumbers(row)
		if err != nil {
			return Board{}, &RowError{i, err}
		}
		rows[i] = cells
	}
	board, err := ParseRows(rows)
	if err != nil {
		return Board{}, err
	}
	if len(fields) == 1 {
		return board, ErrNoSide
	}
	board.Mover, err = ParseSide(fields[1])
	return board, err
}

// ParseSide reads the name of a side.
func ParseSide(text string) (Side, error) {
	switch strings.ToLower(text) {
	case "b", "x", "black", "dark":
		return Dark, nil
	case "w", "o", "white", "light":
		return Light, nil
	}
	return 0, fmt.Errorf("the side to move is %.60q, not b or w", text)
}

func expandNumbers(row string) (string, error) {
	var cells strings.Builder
	run := 0
	for _, r := range row {
		if r < '0' || r > '9' {
			cells.WriteString(strings.Repeat(".", run) + string(r))
			run = 0
			continue
		}
		run = run*10 + int(r-'0')
		if run == 0 || run > MaxSide {
			return "", fmt.Errorf("a run of empty cells must be from 1 to %d long", MaxSide)
		}
	}
	return cells.String() + strings.Repeat(".", run), nil
}

// ParseRows makes a board, with dark to move, from rows of one letter a cell.
func ParseRows(rows []string) (Board, error) {
	if len(rows) == 0 {
		return Board{}, errors.New("the board has no rows")
	}
	if len(rows) > maxRows {
		return Board{}, &RowError{maxRows, fmt.Errorf("a board has at most %d rows", maxRows)}
	}
	letters := alphabetOf(strings.ToUpper(strings.Join(rows, "")))
	board := Board{Size: Size{usualLength(rows), len(rows)}}
	for i, row := range rows {
		for _, letter := range row {
			stone, err := letters.stone(letter)
			if err != nil {
				return Board{}, &RowError{i, err}
			}
			board.Stones = append(board.Stones, stone)
		}
		switch {
		case len(row) > MaxSide:
			return Board{}, &RowError{i, fmt.Errorf("%d cells, but a row has at most %d", len(row), MaxSide)}
		case len(row) == 0:
			return Board{}, &RowError{i, errors.New("no cells")}
		case len(row) != board.Width:
			return Board{}, &RowError{i, fmt.Errorf("%d cells where other rows have %d", len(row), board.Width)}
		}
	}
	return board, nil
}

// usualLength returns the commonest length, so that the blame for a ragged
// board falls on the odd row even when that is the first.
func usualLength(rows []string) int {
	rowsOf := map[int]int{}
	usual := 0
	for _, row := range rows {
		n := len([]rune(row))
		rowsOf[n]++
		if rowsOf[n] > rowsOf[usual] || usual == 0 {
			usual = n
		}
	}
	return usual
}

// alphabet is which letters a board uses. That decides what O means: a light
// stone beside X, an empty cell beside B and W.
type alphabet struct{ b, w, dots bool }

func alphabetOf(letters string) alphabet {
	return alphabet{strings.Contains(letters, "B"), strings.Contains(letters, "W"), strings.ContainsAny(letters, "._-")}
}

func (a alphabet) stone(letter rune) (Stone, error) {
	is := func(letters ...rune) bool { return slices.Contains(letters, letter) }
	switch {
	case is('.', '_', '-'):
		return Empty, nil
	case is('B', 'b'):
		return DarkStone, nil
	case is('W', 'w'):
		return LightStone, nil
	case is('X', 'x') && (a.b || a.w):
		return 0, errors.New("stones are B and W, or X and O, but not both")
	case is('X', 'x'):
		return DarkStone, nil
	case is('O', 'o') && a.b && !a.w && a.dots:
		return 0, errors.New("beside B and dots, O could be a light stone or an empty cell; write W or a dot")
	case is('O', 'o') && (a.b || a.w):
		return Empty, nil
	case is('O', 'o'):
		return LightStone, nil
	}
	return 0, fmt.Errorf("%q is not a stone (B, W) or an empty cell (.)", letter)
}
