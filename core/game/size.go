package game

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxSide is the most columns that a board may have, as each is named by one letter.
const MaxSide = 26

// Size is the extent of a board.
type Size struct{ Width, Height int }

// Cell is a place on a board, counted from (0,0) at the top left.
type Cell struct{ Row, Col int }

// ParseSize reads "WxH", or "N" for a square.
func ParseSize(text string) (Size, error) {
	width, height, found := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	if !found {
		height = width
	}
	w, errW := strconv.ParseUint(width, 10, 16)
	h, errH := strconv.ParseUint(height, 10, 16)
	if errW != nil || errH != nil {
		return Size{}, fmt.Errorf("size %.60q is not WIDTHxHEIGHT, such as 8x8", text)
	}
	return Size{int(w), int(h)}, nil
}

// String returns what [ParseSize] reads.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Area returns the number of cells.
func (s Size) Area() int { return s.Width * s.Height }

// Contains reports whether c is on the board.
func (s Size) Contains(c Cell) bool {
	return c.Row >= 0 && c.Row < s.Height && c.Col >= 0 && c.Col < s.Width
}

// Cells lists the cells in row-major order.
func (s Size) Cells() []Cell {
	cells := make([]Cell, s.Area())
	for i := range cells {
		cells[i] = Cell{i / s.Width, i % s.Width}
	}
	return cells
}

// Name returns the algebraic name of c, where a1 is the bottom left.
func (s Size) Name(c Cell) string {
	return string(rune('a'+c.Col)) + strconv.Itoa(s.Height-c.Row)
}

// ParseCell reads an algebraic name in either letter case.
func (s Size) ParseCell(name string) (Cell, error) {
	if lower := strings.ToLower(name); len(lower) >= 2 && lower[0] >= 'a' && lower[0] <= 'z' {
		if rank, err := strconv.ParseUint(lower[1:], 10, 16); err == nil {
			c := Cell{s.Height - int(rank), int(lower[0] - 'a')}
			if !s.Contains(c) {
				return Cell{}, fmt.Errorf("%s is off the %s board", lower, s)
			}
			return c, nil
		}
	}
	return Cell{}, fmt.Errorf("%.60q is not a cell such as a1", name)
}

// Step returns the cell n steps from c along direction.
func (c Cell) Step(direction Cell, n int) Cell {
	return Cell{c.Row + n*direction.Row, c.Col + n*direction.Col}
}

// Even reports whether c has the colour of (0,0) on a chequered board.
func (c Cell) Even() bool { return (c.Row+c.Col)%2 == 0 }
