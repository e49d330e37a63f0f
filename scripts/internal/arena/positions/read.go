package positions

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

var pgnTag = regexp.MustCompile(`^\[[A-Z]\w* "`)

// ReadLines reads a set file without looking at what its lines mean. path may be "-" for stdin.
func ReadLines(path string, stdin io.Reader) (*Set, error) {
	file, name, err := files.Open(path, stdin, mostFileSize)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := &Set{Source: name}
	err = files.EachLine(file, name, mostFileSize, func(line files.Line) error {
		text, _, _ := strings.Cut(string(line.Text), "#")
		text = strings.Join(strings.Fields(text), " ")
		switch {
		case line.TooLong || len(text) > results.LongestPosition:
			return fmt.Errorf("%s:%d: the line is longer than the limit of %d bytes", name, line.Number, results.LongestPosition)
		case pgnTag.MatchString(text):
			return fmt.Errorf("%s:%d: this is PGN, which is not read; write one position a line, as a board or as moves such as e2e4 e7e5", name, line.Number)
		case strings.Trim(text, `,;" `) == "", len(s.Lines) == 0 && isHeader(text):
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
	inTable := slices.ContainsFunc(s.Lines, func(l Line) bool { return scoredRow.MatchString(l.Text) })
	for i := range checked.Lines {
		line := &checked.Lines[i]
		if start.Game().Diagram == game.Columns {
			line.takeCells(start.Size())
		}
		if start.Game().MovesRunTogether {
			if err := line.takeScore(start.Size(), inTable); err != nil {
				return nil, fmt.Errorf("%s: %w", s.Where(i), err)
			}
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

// SizeShown returns the size of the first line's board, or nothing if that line is no board.
func (s *Set) SizeShown() []string {
	rows, _, _ := strings.Cut(s.Lines[0].Text, " ")
	if board, err := game.ParseBoard(rows + " b"); err == nil && board.Height > 1 {
		return []string{board.Size.String()}
	}
	return nil
}
