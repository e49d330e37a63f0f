package catalog_test

import (
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
)

func TestTheBoardThatPlayDrawsReadsBack(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "12x10"}, {Size: "26"}, {Game: "fanorona"}, {Game: "fanorona", Size: "3x7"}, {Game: "connect4"}} {
		state, err := setup.Open()
		if err != nil {
			t.Fatal(err)
		}
		for range 4 {
			want, _, _ := strings.Cut(state.Position(), " ")
			drawn, err := catalog.ReadDiagram(setup.Game, "f", strings.Split(state.Draw(false), "\n"))
			if read, _ := drawn.Apply(setup); err != nil || read.Position != want {
				t.Fatalf("%s: %q, %v", want, read.Position, err)
			}
			state = state.After(0)
		}
	}
}

func TestConnectFoursStonesGiveTheSideAndShowWhatIsWrong(t *testing.T) {
	for _, c := range [][3]string{
		{"connect4", "0 1 0 0\n0 0 0 0", "..../.B.. w"},
		{"connect4", ". . . .\n. R Y .", "..../.BW. b"},
		{"connect4", ". . . .\n. Y . .", "add --side"},
		{"connect4", "1 2 1 0\n0 0 0 2\n0 0 0 0\nRed to move", "f:2: the stone in column 4 is floating"},
		{"connect4", "\n\n  oxo", "f:3: the board has only one row"},
		{"konane", "0 1 0 0\n0 0 0 0", "with --game connect4 it is a board"},
	} {
		setup := catalog.Setup{Game: c[0]}
		drawn, err := catalog.ReadDiagram(setup.Game, "f", strings.Split(c[1], "\n"))
		if err == nil {
			setup, err = drawn.Apply(setup)
		}
		var got string
		if err != nil {
			got = err.Error()
		} else if state, err := setup.Open(); err != nil {
			got = drawn.Locate(err).Error()
		} else {
			got = state.Position()
		}
		if !strings.Contains(got, c[2]) {
			t.Errorf("%q: %s; want %s", c[1], got, c[2])
		}
	}
	for _, position := range []string{"b,b,b,b,x,o,win", "..../.R.B b"} {
		if state, err := (catalog.Setup{Game: "connect4", Position: position}).Open(); err == nil {
			t.Errorf("%s is read as %s", position, state.Position())
		}
	}
	if got := open(t, catalog.Setup{Game: "connect4", Position: "..../.RY. y", Side: "yellow"}).Position(); got != "..../.BW. w" {
		t.Error(got)
	}
}
