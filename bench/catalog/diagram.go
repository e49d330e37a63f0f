package catalog

import (
	"errors"
	"fmt"
	"strings"

	"github.com/plybench/plybench/bench/internal/diagram"
	"github.com/plybench/plybench/core/game"
)

// Diagram is a position as a file gives it: a picture of the board, with whatever labels,
// rules and remarks surround it, or the one-line form.
type Diagram struct{ read diagram.Position }

// ReadDiagram reads a position of a game from the lines of a file, which messages call name.
func ReadDiagram(gameName, name string, lines []string) (Diagram, error) {
	style := game.Squares
	if g, err := FindGame(gameName); err == nil {
		style = g.Diagram
	}
	read, err := diagram.Read(name, lines, style)
	if err == nil {
		return Diagram{read}, nil
	}
	for _, g := range Games() {
		if _, errOther := diagram.Read(name, lines, g.Diagram); errOther == nil {
			return Diagram{}, fmt.Errorf("%w; with --game %s it is a board", err, g.Name)
		}
	}
	return Diagram{}, err
}

// Apply returns s, starting from the diagram. The side of s is that to move in the diagram,
// and its moves follow any that the file gives.
func (d Diagram) Apply(s Setup) (Setup, error) {
	s.Position = d.read.OneLine()
	if s.Size != "" {
		return s, nil
	}
	if g, err := FindGame(s.Game); err == nil && g.Diagram == game.Columns && d.read.Size.Height == 1 {
		return s, d.read.Locate(fmt.Errorf("the board has only one row; write its empty cells as dots, or add --size %s", d.read.Size))
	}
	for _, g := range Games() {
		if (s.Game == "" || strings.EqualFold(s.Game, g.Name)) && d.couldAlsoBe(g.Size) {
			return s, d.read.Locate(fmt.Errorf("by the blanks at its edges, this could be a board of %s or of %s; add --size %[1]s, or write just the board's empty cells as dots", d.read.Size, g.Size))
		}
	}
	return s, nil
}

// couldAlsoBe reports whether the diagram, read as another size, could be a board of this one.
func (d Diagram) couldAlsoBe(size game.Size) bool {
	least, most := d.read.Least, d.read.Most
	return size != d.read.Size && size.Area() > 0 && least.Width <= size.Width && size.Width <= most.Width && least.Height <= size.Height && size.Height <= most.Height
}

// Locate gives an error from opening the diagram's position its file and line.
func (d Diagram) Locate(err error) error {
	if _, inMoves := errors.AsType[besideError](err); inMoves {
		return d.read.LocateMoves(err)
	}
	_, inRow := errors.AsType[*game.RowError](err)
	_, inBoard := errors.AsType[boardError](err)
	if inRow || inBoard {
		return d.read.Locate(err)
	}
	return err
}

func (s *state[P]) Draw(colour bool) string {
	return diagram.Draw(s.Position(), s.game.Diagram, colour)
}
