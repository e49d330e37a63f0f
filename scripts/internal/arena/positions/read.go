package positions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/textfile"
)

// ReadLines reads a set file without looking at what its lines mean. path may be "-" for stdin.
func ReadLines(path string, stdin io.Reader) (*Set, error) {
	file, name, err := textfile.Open(path, stdin, mostFileSize)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := &Set{Source: name}
	err = textfile.EachLine(file, name, mostFileSize, func(line textfile.Line) error {
		text, _, _ := strings.Cut(string(line.Text), "#")
		text = strings.Join(strings.Fields(text), " ")
		switch {
		case line.TooLong || len(text) > results.LongestPosition:
			return fmt.Errorf("%s:%d: the line is longer than the limit of %d bytes", name, line.Number, results.LongestPosition)
		case text == "":
		case len(s.Lines) == Most:
			return fmt.Errorf("%s:%d: a set has at most %d positions", name, line.Number, Most)
		default:
			s.Lines = append(s.Lines, Line{Text: text, Number: line.Number})
		}
		return nil
	})
	if err == nil && len(s.Lines) == 0 {
		err = fmt.Errorf("%s holds no position", name)
	}
	return s, err
}

// In returns the lines of s as positions under base, once each has been found to open.
// Each is written as [Generate] would write it, so that its spelling does not change the ID.
func (s *Set) In(ctx context.Context, base catalog.Setup) (*Set, error) {
	start, err := base.Open()
	if err != nil {
		return nil, err
	}
	checked := &Set{Base: base, Source: s.Source, Lines: slices.Clone(s.Lines), start: start}
	for i := range checked.Lines {
		line := &checked.Lines[i]
		if err := line.takeScore(start.Game()); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Where(i), err)
		}
		state, err := checked.Open(i)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if state.Setup().Position == "" && start.Ply() == 0 && state.Size() == start.Size() {
			line.Text = Text(start, state)
		}
	}
	return checked, nil
}

// takeScore splits off the second word, in a game whose moves are written as one.
func (l *Line) takeScore(g *catalog.Game) error {
	words := strings.Fields(l.Text)
	if !g.MovesRunTogether || len(words) == 1 || strings.Contains(l.Text, "/") || strings.Contains(l.Text, " ; ") {
		return nil
	}
	if _, err := game.ParseSide(words[1]); err == nil { // a board of one row
		return nil
	}
	score, err := strconv.Atoi(words[1])
	if err != nil || len(words) > 2 {
		return errors.New("write the moves without spaces, and after them at most a score")
	}
	l.Text, l.Score = words[0], &score
	return nil
}

// SizeShown returns the size of the first line's board, or nothing if that line is no board.
func (s *Set) SizeShown() []string {
	rows, _, _ := strings.Cut(s.Lines[0].Text, " ")
	if board, err := game.ParseBoard(rows + " b"); err == nil && board.Height > 1 {
		return []string{board.Size.String()}
	}
	return nil
}
