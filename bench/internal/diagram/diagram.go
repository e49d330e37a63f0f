// Package diagram draws a board, and reads one as people save it: a picture of the board with
// whatever labels, rules and titles surround it, or the one-line form.
//
// Where a line could be read two ways it gives an error and does not guess.
package diagram

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// Position is what a file holds.
type Position struct {
	// Text is the one-line form, without a side to move if the file gives none.
	Text string
	// Moves are written beside it, in this order.
	Moves []Moves
	// Size is that of Text. Least and Most bound it where the blanks at the edges may or may
	// not be cells, as a spreadsheet saves some beyond a board. Otherwise they are zero.
	Size, Least, Most game.Size

	file      string
	lines     []int // of each row
	movesLine int   // where Moves start
}

// LocateMoves gives an error about the moves of p its file and line.
func (p Position) LocateMoves(err error) error { return p.errorAt(p.movesLine, "%w", err) }

// Locate gives an error about p its file, and its line if it concerns one row.
func (p Position) Locate(err error) error {
	if inRow, ok := errors.AsType[*game.RowError](err); ok {
		return p.errorAt(p.lines[min(inRow.Row, len(p.lines)-1)], "%w", inRow.Err)
	}
	return p.errorAt(p.lines[0], "%w", err)
}

func (p Position) errorAt(line int, format string, args ...any) error {
	if line == 0 { // the text came from no file
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s:%d: %w", p.file, line, fmt.Errorf(format, args...))
}

// Read reads a position of a game that is drawn as style from the lines of a file, which messages call name.
func Read(name string, lines []string, style game.Diagram) (Position, error) {
	page := page{Position: Position{file: name}, stonesDrop: style == game.Columns}
	whole := indentedRow.ReplaceAllStringFunc(strings.Join(lines, "\n"), func(row string) string {
		return strings.ReplaceAll(row, "\n", "") + strings.Repeat("\n", strings.Count(row, "\n"))
	})
	for i, text := range strings.Split(nothing.ReplaceAllString(whole, "'.'$1"), "\n") {
		for part := range strings.SplitSeq(betweenRows.ReplaceAllString(text, "$1$3\n$2$4"), "\n") {
			page.all = append(page.all, classify(i+1, part))
		}
	}
	err := page.read()
	return page.Position, err
}

var (
	// betweenRows matches where one row ends and the next starts, in a list of lists or strings on one line.
	betweenRows = regexp.MustCompile(`(?i)([\])}]),\s*([\[({])|([bwxory012. _-]{4}['"]),\s*(['"])`)
	// indentedRow matches a list with one cell a line, as JSON is indented.
	indentedRow = regexp.MustCompile(`\[(?:\n\s*(?:".?"|\d(?:\.0)?|null),?)+\n\s*\],?`)
	// nothing matches an empty cell of a list in Python or JSON.
	nothing = regexp.MustCompile(`\b(?:None|null)([,\]])`)
)

// page is the lines of a file, on their way to being a position.
type page struct {
	Position
	all []*line
	// stonesDrop says that the game has gravity, and inNumbers that its stones were written as 1 and 2.
	stonesDrop, inNumbers bool
}

func (p *page) ofKind(k kind) []*line {
	return slices.DeleteFunc(slices.Clone(p.all), func(l *line) bool { return l.kind != k })
}

func (p *page) has(k kind) bool {
	return slices.ContainsFunc(p.all, func(l *line) bool { return l.kind == k })
}

func (p *page) read() error {
	if p.stonesDrop {
		p.respellColours()
		if err := p.respellNumbers(); err != nil {
			return err
		}
	}
	if err := p.respellStrings(); err != nil {
		return err
	}
	p.settleLoneLetters()
	board, err := p.picture()
	if err != nil {
		return err
	}
	for _, l := range p.ofKind(oneLine) {
		written, err := l.oneLineBoard()
		if err != nil {
			return p.errorAt(l.number, "%w", err)
		}
		if p.lines == nil {
			board, p.lines = written, []int{l.number}
		} else if written.Size != board.Size || !slices.Equal(written.Stones, board.Stones) {
			return p.errorAt(l.number, "this position differs from the one on line %d; a file holds one", p.lines[0])
		}
	}
	if p.lines == nil {
		return p.errorAt(p.all[len(p.all)-1].number, "no board found: write one row a line, with B, W and a dot for an empty cell")
	}
	p.Size = board.Size
	p.Text, _, _ = strings.Cut(board.String(), " ")
	return p.readRemarks()
}

func (l *line) oneLineBoard() (game.Board, error) {
	board, err := l.cutOneLine()
	if err != nil {
		return game.Board{}, err
	}
	return game.ParseBoard(board + " b") // the remarks give the true side
}

// settleLoneLetters finds the side to move where it looks like a stone: on a line
// of its own beside a wider board, or after the only row.
func (p *page) settleLoneLetters() {
	rows := p.ofKind(row)
	if drawn := slices.Concat(rows, p.ofKind(remarked)); len(drawn) == 1 && oneRow.MatchString(drawn[0].text) {
		drawn[0].kind, drawn[0].remark = oneLine, ""
		return
	}
	wide := p.has(oneLine) || slices.ContainsFunc(rows, func(l *line) bool { return l.width() > 2 })
	for i, l := range rows {
		letter := strings.TrimSpace(l.text)
		if _, err := game.ParseSide(letter); err == nil && wide && len(l.parts) <= 2 && (i == 0 || i == len(rows)-1) {
			l.kind, l.remark = words, letter+" to move"
		}
	}
}
