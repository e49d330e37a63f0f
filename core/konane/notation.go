package konane

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/movetext"
)

// Format implements [game.Notation].
func (g *SmallGame) Format(p *SmallPosition) string { return g.plain(p).String() }

// Moves implements [game.Notation]. A removal is "d5" and a jump "b5-d5".
func (g *SmallGame) Moves(p *SmallPosition) []string { return nameMoves(g, p) }

// ParseMove implements [game.Notation].
func (g *SmallGame) ParseMove(p *SmallPosition, text string) ([]int, error) {
	return parseMove(g.plain(p), g.Moves(p), text)
}

func (g *SmallGame) plain(p *SmallPosition) game.Board {
	return g.board(g.Mover(p), func(c game.Cell) bool { return p.stones&smallBit(c) != 0 })
}

// Format implements [game.Notation].
func (g *LargeGame) Format(p *LargePosition) string { return g.plain(p).String() }

// Moves implements [game.Notation]. A removal is "d5" and a jump "b5-d5".
func (g *LargeGame) Moves(p *LargePosition) []string { return nameMoves(g, p) }

// ParseMove implements [game.Notation].
func (g *LargeGame) ParseMove(p *LargePosition, text string) ([]int, error) {
	return parseMove(g.plain(p), g.Moves(p), text)
}

func (g *LargeGame) plain(p *LargePosition) game.Board {
	return g.board(g.Mover(p), func(c game.Cell) bool { return p.rows[c.Row]>>c.Col&1 != 0 })
}

type plainGame[P any] interface {
	Successors(dst []P, p *P) []P
	plain(p *P) game.Board
}

// nameMoves names each move by the cells that the mover left and entered.
func nameMoves[P any](g plainGame[P], p *P) []string {
	before := g.plain(p)
	own, cells := game.StoneOf(before.Mover), before.Cells()
	children := g.Successors(nil, p)
	names := make([]string, len(children))
	for i := range children {
		var from, to string
		for at, stone := range g.plain(&children[i]).Stones {
			switch was := before.Stones[at]; {
			case was == own && stone != own:
				from = before.Name(cells[at])
			case was != own && stone == own:
				to = "-" + before.Name(cells[at])
			}
		}
		names[i] = from + to
	}
	return names
}

func parseMove(board game.Board, legal []string, text string) ([]int, error) {
	names := movetext.Split(text)
	cells := make([]game.Cell, len(names))
	for i, name := range names {
		cell, err := board.ParseCell(name)
		if err != nil {
			return nil, err
		}
		cells[i], names[i] = cell, board.Name(cell)
	}
	if last := len(cells) - 1; last > 1 {
		if !areLandings(cells) {
			return nil, errors.New("a jump goes on in one straight line, and lands on every second cell; name each landing, or only the last")
		}
		cells, names = []game.Cell{cells[0], cells[last]}, []string{names[0], names[last]}
	}
	if i := slices.Index(legal, strings.Join(names, "-")); i >= 0 {
		return []int{i}, nil
	}
	return nil, whyIllegal(board, legal, cells)
}

// areLandings reports whether each cell is one hop on from the last, always the same way.
func areLandings(cells []game.Cell) bool {
	hop := game.Cell{Row: cells[1].Row - cells[0].Row, Col: cells[1].Col - cells[0].Col}
	for i, c := range cells {
		if c != cells[0].Step(hop, i) {
			return false
		}
	}
	return hop.Row*hop.Row+hop.Col*hop.Col == 2*2
}

func whyIllegal(board game.Board, legal []string, cells []game.Cell) error {
	switch {
	case len(legal) == 0:
		return fmt.Errorf("%s has no move", board.Mover)
	case !strings.Contains(legal[0], "-"):
		const shown = 8
		if len(legal) > shown {
			return fmt.Errorf("%s must remove one of its own stones, such as %s", board.Mover, legal[0])
		}
		return fmt.Errorf("%s must remove one of %s", board.Mover, strings.Join(legal, ", "))
	case len(cells) == 1:
		return fmt.Errorf("%s must jump, as in %s", board.Mover, legal[0])
	case board.At(cells[0]) != game.StoneOf(board.Mover):
		return fmt.Errorf("%s has no stone on %s", board.Mover, board.Name(cells[0]))
	}
	from, to := cells[0], cells[1]
	rows, cols := to.Row-from.Row, to.Col-from.Col
	length := max(rows, -rows, cols, -cols)
	if rows != 0 && cols != 0 || length == 0 || length%2 != 0 {
		return errors.New("a jump goes an even number of cells along a row or a column")
	}
	direction := game.Cell{Row: rows / length, Col: cols / length}
	for n := 1; n < length; n += 2 {
		if over := from.Step(direction, n); board.At(over) == game.Empty {
			return fmt.Errorf("there is no stone on %s to jump over", board.Name(over))
		}
		if landing := from.Step(direction, n+1); board.At(landing) != game.Empty {
			return fmt.Errorf("%s is not empty", board.Name(landing))
		}
	}
	return errors.New("that jump is not legal")
}
