package diagram

import (
	"errors"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
)

const board = "BWBW/W..B/BWBW/WBWB"

func forms() map[string]string {
	const bare = "BWBW\nW..B\nBWBW\nWBWB\n"
	return map[string]string{
		bare:                                     board,
		"After move 2\n\nbwbw\nw__b\nbwbw\nwbwb": board,
		"B\tW\tB\tW\nW\t-\t-\tB\nB\tW\tB\tW\nW\tB\tW\tB\n":                                               board,
		"B W B W\nW O O B\nB W B W\nW B W B\n":                                                           board,
		"    0 1 2 3\n  +--------\n0 | X O X O\n1 | O . . X\n2 | X O X O\n3 | O X O X":                   board,
		"4 B W B W 4\n3 W . . B 3\n2 B W B W 2\n1 W B W B 1\n  a b c d\n":                                board,
		"|B|W|B|W|\n|W| | |B|\n|B|W|B|W|\n|W|B|W|B|\n":                                                   board,
		"[['B', 'W', 'B', 'W'],\n ['W', '.', '.', 'B'],\n ['B', 'W', 'B', 'W'],\n ['W', 'B', 'W', 'B']]": board,
		bare + "White to move\n":                                                                         board + " w",
		"To move: X\n" + bare:                                                                            board + " b",
		bare + "w\n":                                                                                     board + " w",
		"# saved\nBWBW/W2B/BWBW/WBWB b 0 2\n":                                                            board + " b",
	}
}

func TestEveryFormOfABoardReadsAlike(t *testing.T) {
	for text, want := range forms() {
		if p, err := read(text); err != nil || p.Text != want {
			t.Errorf("%q: %q, %v", text, p.Text, err)
		}
	}
}

func TestWhatCouldBeMisreadIsRefusedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                         "f:1: no board found",
		"BWBW\nW.B\nBWBW\nWBWB\n":                  "f:2: 3 cells",
		"BWBW\nW.?B\nBWBW\nWBWB\n":                 "f:2: '?' is not a stone",
		"BWBW\n----\nBWBW\nWBWB\n":                 "f:2: this could be a rule",
		"BWBW\nW..B\n\nBWBW\nWBWB\n":               "f:4: the rows are not evenly spaced",
		"BWBW\nW..B\nand then\nBWBW\nWBWB\n":       "f:3: \"and then\" stands between",
		"0 BWBW\n1 W..B\n3 WBWB\n":                 "f:3: row 3 comes where row 2",
		"a b c d e\nB W B W\nW . . B\n":            "f:1: 5 column labels",
		"BWBW\nOXOX\n":                             "f:2: stones are B and W, or X and O",
		"Black to move\nBWBW\nW..B\nWhite to move": "f:4: light is to move here",
		board + " b\nBWBW/WBWB/BWBW/WBWB b\n":      "f:2: this position differs",
	} {
		if p, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: %q, %v; want %s", text, p.Text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seeds := range []map[string]string{forms(), blankForms(), remarkForms(), columnForms()} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Add(board + " b 0 1 moves 1. b1-b3\n4453")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Read("f", strings.Split(text, "\n"), []game.Diagram{game.Squares, game.Columns}[len(text)%2])
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		if _, err := game.ParseBoard(p.Text); err != nil && !errors.Is(err, game.ErrNoSide) {
			t.Errorf("read as %q: %v", p.Text, err)
		}
		if _, beside, err := SplitOneLine(p.OneLine()); err == nil && len(beside) < len(p.Moves) {
			t.Errorf("of the moves %v, only %v are passed on", p.Moves, beside)
		}
	})
}

func read(text string) (Position, error) { return Read("f", strings.Split(text, "\n"), game.Squares) }
