// Package diagram draws a board, and reads one as people save it: a picture of the board with
// whatever labels, rules and titles surround it, or the one-line form.
//
// Where a line could be read two ways it gives an error and does not guess.
package diagram

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// Position is what a file holds.
type Position struct {
	// Text is the one-line form, without a side to move if the file gives none.
	Text string

	file  string
	lines []int // of each row
}

// Locate gives an error about p its file, and its line if it concerns one row.
func (p Position) Locate(err error) error {
	if inRow, ok := errors.AsType[*game.RowError](err); ok {
		return p.errorAt(p.lines[min(inRow.Row, len(p.lines)-1)], "%w", inRow.Err)
	}
	return p.errorAt(p.lines[0], "%w", err)
}

func (p Position) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.file, line, fmt.Errorf(format, args...))
}

// Read reads a position from the lines of a file, which messages call name.
func Read(name string, lines []string) (Position, error) {
	page := page{Position: Position{file: name}}
	for i, text := range lines {
		page.all = append(page.all, classify(i+1, text))
	}
	err := page.read()
	return page.Position, err
}

// page is the lines of a file, on their way to being a position.
type page struct {
	Position
	all []line
}

func (p *page) ofKind(k kind) []line {
	return slices.DeleteFunc(slices.Clone(p.all), func(l line) bool { return l.kind != k })
}

// claim is one line's word on who is to move.
type claim struct {
	side game.Side
	line int
}

func (p *page) read() error {
	p.settleLoneLetters()
	board, err := p.picture()
	if err != nil {
		return err
	}
	var claims []claim
	for _, l := range p.all {
		switch l.kind {
		case oneLine:
			written, err := game.ParseBoard(l.text)
			if err != nil && !errors.Is(err, game.ErrNoSide) {
				return p.errorAt(l.number, "%w", err)
			} else if err == nil {
				claims = append(claims, claim{written.Mover, l.number})
			}
			if p.lines == nil {
				board, p.lines = written, []int{l.number}
			} else if written.Size != board.Size || !slices.Equal(written.Stones, board.Stones) {
				return p.errorAt(l.number, "this position differs from the one on line %d; a file holds one", p.lines[0])
			}
		case words:
			for _, side := range sidesNamed(l.text) {
				claims = append(claims, claim{side, l.number})
			}
		default: // part of the picture
		}
	}
	if p.lines == nil {
		return p.errorAt(max(len(p.all), 1), "no board found: write one row a line, with B, W and a dot for an empty cell")
	}
	if len(claims) == 0 {
		p.Text, _, _ = strings.Cut(board.String(), " ")
		return nil
	}
	for _, c := range claims {
		if c.side != claims[0].side {
			return p.errorAt(c.line, "%s is to move here, but %s on line %d", c.side, claims[0].side, claims[0].line)
		}
	}
	board.Mover = claims[0].side
	p.Text = board.String()
	return nil
}

// settleLoneLetters finds the side to move where it looks like a stone: on a line
// of its own beside a wider board, or after the only row.
func (p *page) settleLoneLetters() {
	rows := p.ofKind(row)
	if len(rows) == 1 && oneRow.MatchString(rows[0].text) {
		p.all[rows[0].number-1].kind = oneLine
		return
	}
	wide := len(p.ofKind(oneLine)) > 0 || slices.ContainsFunc(rows, func(l line) bool { return len(l.cells) > 2 })
	for i, l := range rows {
		if _, err := game.ParseSide(l.text); err == nil && wide && (i == 0 || i == len(rows)-1) {
			p.all[l.number-1] = line{number: l.number, kind: words, text: l.text + " to move"}
		}
	}
}
