package game_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
)

func TestEveryWayToWriteABoardReadsTheSame(t *testing.T) {
	const want = "BW./..B w"
	for _, text := range []string{want, "bw1/2b W", " BW_/--B \t light 12 more", "XO./..X o", "BWO/OOB white"} {
		if got, err := game.ParseBoard(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestABoardWithNoSideIsStillReturned(t *testing.T) {
	b, err := game.ParseBoard("B10/10B")
	want := []game.Cell{{Row: 0, Col: 0}, {Row: 1, Col: 10}}
	if !errors.Is(err, game.ErrNoSide) || b.Size != (game.Size{Width: 11, Height: 2}) || !slices.Equal(b.Find(game.DarkStone), want) {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestParseBoardNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		" ":                              "the position is empty",
		"BW/WB q":                        `the side to move is "q"`,
		"B/WB/BW b":                      "row 1 from the top: 1 cells where other rows have 2",
		"BW//BW b":                       "row 2 from the top: no cells",
		"BW/W? b":                        "row 2 from the top: '?' is not a stone",
		"BW/X. b":                        "row 2 from the top: stones are B and W, or X and O",
		"B./O. b":                        "row 2 from the top: beside B and dots, O could be",
		"B0/BW b":                        "row 1 from the top: a run of empty cells",
		"99999999999999999999 b":         "row 1 from the top: a run of empty cells",
		"26B b":                          "row 1 from the top: 27 cells, but a row has at most 26",
		strings.Repeat("B/", 99) + "B b": "row 64 from the top: a board has at most 63 rows",
	} {
		_, err := game.ParseBoard(text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		if _, inRow := errors.AsType[*game.RowError](err); inRow != strings.HasPrefix(want, "row") {
			t.Errorf("%q: %v is a %T", text, err, err)
		}
	}
	if b, err := game.ParseRows(nil); err == nil {
		t.Errorf("no rows were read as %+v", b)
	}
}
