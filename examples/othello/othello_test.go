package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/search"
)

func mustOpen(t *testing.T, text string) (game.Rules[position], position) {
	t.Helper()
	g, p, err := definition.Open(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return g, p
}

func mustStart(t *testing.T, width, height int) (game.Rules[position], position) {
	t.Helper()
	text, err := definition.Initial(width, height)
	if err != nil {
		t.Fatal(err)
	}
	return mustOpen(t, text)
}

// The first passes come at depth 9.
func TestPerft(t *testing.T) {
	g, p := mustStart(t, 8, 8)
	for i, want := range []uint64{4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288} {
		got, err := search.Perft(t.Context(), g, p, i+1, 1)
		if err != nil || got != want {
			t.Errorf("depth %d: got %d, %v; want %d", i+1, got, err, want)
		}
	}
}

func TestContract(t *testing.T) {
	for _, size := range append(definition.StudySizes, game.Size{Width: 8, Height: 4}) {
		g, p := mustStart(t, size.Width, size.Height)
		for _, e := range definition.Evaluations {
			if err := gametest.CheckGame(g, e.New(g), p); err != nil {
				t.Errorf("%s, %s: %v", size, e.Name, err)
			}
		}
	}
}

func TestSidesMustBeEvenAndFromFourToEight(t *testing.T) {
	for _, size := range [][2]int{{2, 4}, {8, 10}, {5, 4}, {6, 7}} {
		if _, err := definition.Initial(size[0], size[1]); err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
}

func TestMovesAndOutcomes(t *testing.T) {
	for _, c := range []struct {
		position, moves string
		outcome         game.Outcome
	}{
		{"8/8/8/3BW3/3WB3/8/8/8 b", "e6 f5 c4 d3", game.Ongoing},
		{"BW2/4/4/4 w", "pass", game.Ongoing},
		{"BBB1/4/4/3W b", "", game.Win},
		{"BBB1/4/4/3W w", "", game.Loss},
		{"B3/4/4/3W w", "", game.Draw},
	} {
		g, p := mustOpen(t, c.position)
		if moves, outcome := strings.Join(g.Moves(&p), " "), g.Outcome(&p); moves != c.moves || outcome != c.outcome {
			t.Errorf("got %q and outcome %d, want %+v", moves, outcome, c)
		}
	}
}

func TestEvaluations(t *testing.T) {
	g, p := mustOpen(t, "BW1B2/6/2WW2/2W3/6/6 b")
	for i, want := range []game.Value{20 + 4 + 3 - 3, 2 - 4} {
		if e := definition.Evaluations[i]; e.New(g).Evaluate(&p) != want {
			t.Errorf("%s: got %d, want %d", e.Name, e.New(g).Evaluate(&p), want)
		}
	}
}

func TestParseMove(t *testing.T) {
	g, p := mustStart(t, 8, 8)
	if plies, err := g.ParseMove(&p, "F5"); err != nil || !slices.Equal(plies, []int{1}) {
		t.Errorf("F5: got %v, %v", plies, err)
	}
	for text, want := range map[string]string{"d4": "not empty", "a1": "flip none", "j1": "off the 8x8 board", "pass": "may not pass"} {
		if _, err := g.ParseMove(&p, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
