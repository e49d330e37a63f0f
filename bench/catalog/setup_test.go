package catalog_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

type switches = map[string]string

var setups = []catalog.Setup{
	{Size: "6"}, {Size: "11x3", Switches: switches{"opening": "any"}}, {Game: "fanorona"},
	{Game: "fanorona", Size: "5", Switches: switches{"ply": "step"}}, {Game: "fanorona", Size: "7x3", Switches: switches{"pass": "false", "same-direction": "true"}},
}

func TestAGameReplaysFromItsOwnNotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, setup := range setups {
		for state := open(t, setup); state.Outcome() == game.Ongoing; {
			state = state.After(random.IntN(state.MoveCount()))
			if again := open(t, state.Setup()); again.Position() != state.Position() || again.Outcome() != state.Outcome() || !reflect.DeepEqual(again.Setup(), state.Setup()) {
				t.Fatalf("%+v replays as %s, not %s", state.Setup(), again.Position(), state.Position())
			}
			stepped, err := state.InSteps()
			if err != nil || stepped.Position() != state.Position() {
				t.Fatalf("%+v cannot be counted in steps: %v", state.Setup(), err)
			}
			if back, err := state.Recount(stepped); err != nil || !slices.Equal(back.History(), state.History()) {
				t.Fatalf("%+v does not come back from steps: %v", state.Setup(), err)
			}
		}
	}
}

func TestDraws(t *testing.T) {
	const far = "B8/9/9/9/8W w"
	for moves, want := range map[string]game.Outcome{
		"i1-i2 a5-a4 i2-i1":       game.Ongoing,
		"i1-i2 a5-a4 i2-i1 a4-a5": game.Draw,
		// The same stones, with the other side to move.
		"i1-i2 a5-a4 i2-h2 a4-a5 h2-i1": game.Draw,
		"i1-i2 a5-a4 i2-i3 a4-a3 i3-i4 a3-a2 i4-i5 a2-a1 i5-h5 a1-b1 h5-h4 b1-b2 h4-h3 b2-b3 h3-h2 b3-b4 h2-h1 b4-b5 h1-g1 b5-c5":       game.Ongoing,
		"i1-i2 a5-a4 i2-i3 a4-a3 i3-i4 a3-a2 i4-i5 a2-a1 i5-h5 a1-b1 h5-h4 b1-b2 h4-h3 b2-b3 h3-h2 b3-b4 h2-h1 b4-b5 h1-g1 b5-c5 g1-f1": game.Draw,
	} {
		if got := open(t, catalog.Setup{Game: "fanorona", Position: far, Moves: moves}).Outcome(); got != want {
			t.Errorf("after %s: outcome %d, want %d", moves, got, want)
		}
	}
}

func TestIllegalMovesSayWhy(t *testing.T) {
	for _, c := range [][3]string{
		{"konane", "b8", "must remove one of"},
		{"konane", "d5 e5 b5", "must jump"},
		{"konane", "d5 e5 c5-e5", "dark has no stone on c5"},
		{"konane", "d5 e5 b5-d3", "even number of cells"},
		{"konane", "d5 e5 b7-d7", "d7 is not empty"},
		{"konane", "d5 e5 b5-f5", "no stone on e5 to jump over"},
		{"konane", "z9", "off the 8x8 board"},
		{"fanorona", "d3-e3", "by approach or by withdrawal"},
		{"fanorona", "e2-e3W", "captures nothing by withdrawal"},
		{"fanorona", "e2-d3", "no line joins"},
		{"fanorona", "e4-e3", "light has no stone"},
		{"fanorona", "e2-e3-e2", "the turn ends on e3"},
		{"fanorona", "pass", "only a captor"},
	} {
		if _, err := (catalog.Setup{Game: c[0], Moves: c[1]}).Open(); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestGreedyCapturesTheMost(t *testing.T) {
	state := open(t, catalog.Setup{Position: "BW.W./...../BW.W./...../BW... b"})
	greedy, err := state.Player(catalog.Style{Method: catalog.Method{Algo: catalog.Greedy}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if choice, err := greedy.Choose(t.Context(), state); err != nil || state.Moves()[choice.Move] != "a5-e5" {
		t.Errorf("got %+v of %v, %v", choice, state.Moves(), err)
	}
}

func FuzzPosition(f *testing.F) {
	for _, seed := range []string{"BWBW/W..B/BWBW/WBWB b", "bb3b1bb/b8/9/6w2/ww5ww B 0 1", "XO/O. x", "26/26 w", "BW", "/ b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, g := range catalog.Games() {
			state, err := catalog.Setup{Game: g.Name, Position: text}.Open()
			if err != nil {
				continue
			}
			written := state.Position()
			if again := open(t, catalog.Setup{Game: g.Name, Position: written}).Position(); again != written {
				t.Errorf("%q is read as %q, and that as %q", text, written, again)
			}
		}
	})
}

func FuzzMoves(f *testing.F) {
	for i, seed := range []string{"c4 d4 a4-c4", "a3 b3", "e2-e3A f4-e5W-e4a pass", "c2-c3 b4-c5 pass", "d2--d3-", "pass-pass"} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint8, moves string) {
		setup := setups[int(which)%len(setups)]
		setup.Moves = moves
		if state, err := setup.Open(); err == nil && open(t, state.Setup()).Position() != state.Position() {
			t.Errorf("%q is written back as %q, which is another game", moves, state.Setup().Moves)
		}
	})
}
