package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
)

const (
	doubleJump = "......../......../.W.WB.../........"
	fourDrops  = "7/7/7/7/3W3/2WBB2"
)

func historyOf(s catalog.Setup) (string, error) {
	state, err := s.Open()
	if err != nil {
		return "", err
	}
	return strings.Join(state.History(), " "), nil
}

func TestMovesReadAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		start catalog.Setup
		want  string
		forms []string
	}{
		{catalog.Setup{}, "d5 e5 b5-d5", []string{
			"1. d5 e5 2. b5-d5", "1.D5 1...E5 2.B5D5", "1) d5, e5; 2) b5 – d5.", "1. d5 1… e5\n2. b5—d5!? {forced} 1-0", "“d5 e5 b5‑d5”",
			"['d5', 'e5', 'b5->d5']", "d5\u00a0e5 b5xd5 *", "1. d5 1. ... e5 2. b5 to d5", "d5 e5 b5 → d5 3.",
		}},
		{catalog.Setup{Position: doubleJump + " b"}, "e2-a2", []string{"e2-c2-a2", "E2C2A2", "e2xc2xa2", "1. e2 - c2 - a2"}},
		{catalog.Setup{Position: "B../W../.../.../.../.../.../.../.../.../.../... b"}, "a12-a10", []string{"a12a10", "1.A12–A10"}},
		{catalog.Setup{Game: "fanorona"}, "d3-e3W b4-c3A", []string{"1. d3-e3W b4-c3", "1.d3e3W 1...b4c3a", "D3E3w B4C3 pass", "d3-e3 (W) b4-c3 A", "d3–e3W, b4–c3A."}},
		{catalog.Setup{Game: "connect4"}, "4 4 5 3", []string{"1. 4 4 2. 5 3", "1.4 4 2.5 3", "4-4-5-3", "[4, 4, 5, 3]"}},
	} {
		for _, form := range c.forms {
			c.start.Moves = form
			if got, err := historyOf(c.start); err != nil || got != c.want {
				t.Errorf("%q: played %q, %v; want %q", form, got, err, c.want)
			}
		}
	}
}

func TestEveryMoveReadsWithoutItsHyphens(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "26"}, {Game: "fanorona"}, {Game: "fanorona", Size: "5x11"}} {
		state, err := setup.Open()
		if err != nil {
			t.Fatal(err)
		}
		for ply := 0; ply < 8 && state.MoveCount() > 0; ply++ {
			for _, move := range state.Moves() {
				for _, typed := range []string{strings.ToLower(move), strings.ToUpper(move)} {
					next, err := state.Play(strings.ReplaceAll(typed, "-", ""))
					if err != nil || next.History()[ply] != move {
						t.Fatalf("%s in %s: %v", typed, state.Position(), err)
					}
				}
			}
			state = state.After(state.MoveCount() / 2)
		}
	}
}

func TestMovesBesideAPositionArePlayed(t *testing.T) {
	const opened = "BWBW/W..B/BWBW/WBWB"
	for _, c := range []struct {
		start catalog.Setup
		want  string
	}{
		{catalog.Setup{Position: opened + " b b1-b3"}, "b1-b3"},
		{catalog.Setup{Position: opened + " b 0 2 moves 2. b1b3", Moves: "d2-b2"}, "b1-b3 d2-b2"},
		{catalog.Setup{Position: opened + " b1-b3", Side: "b"}, "b1-b3"},
		{catalog.Setup{Position: opened + " b - - 0 12 saved on Monday"}, ""},
		{catalog.Setup{Position: "●○●○/○2●/●○●○/○●○● (Black to move)"}, ""},
		{catalog.Setup{Position: opened + " b moves b3 c3"}, "b3 c3"}, // those that led here
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b 112"}, "1 1 2"},
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b moves 7"}, "7"},
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b 0 3"}, ""},
	} {
		if got, err := historyOf(c.start); err != nil || got != c.want {
			t.Errorf("%q: played %q, %v; want %q", c.start.Position, got, err, c.want)
		}
	}
}

func TestMovesThatAreWrongOrDoubtfulAreRefused(t *testing.T) {
	for _, c := range []struct {
		start catalog.Setup
		cause string
	}{
		{catalog.Setup{Position: doubleJump + " b", Moves: "e2-d2-a2"}, "lands on every second cell"},
		{catalog.Setup{Position: doubleJump + " b", Moves: "e2-c2-c4"}, "one straight line"},
		{catalog.Setup{Position: doubleJump + " b", Moves: "e2-c2-e2"}, "one straight line"},
		{catalog.Setup{Moves: "1. d5 e5 2. b5-d5-f5"}, `illegal move 3, "b5-d5-f5"`},
		{catalog.Setup{Position: doubleJump + " w e2-c2"}, "beside the position: illegal move 1"},
		{catalog.Setup{Position: doubleJump + " b 2 4 2 2"}, "beside the position: illegal move 1"},
		{catalog.Setup{Position: doubleJump + " b and then e2-c2"}, "names a move"},
		{catalog.Setup{Game: "connect4", Moves: "4453."}, "4453 could be a move or the number of one"},
		{catalog.Setup{Game: "connect4", Moves: "4. 4. 5"}, "4 could be a move or the number of one"},
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b 3"}, "a counter or moves"},
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b moves 4"}, "a counter or moves"},
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b 4459"}, "no column 9"},
		{catalog.Setup{Game: "connect4", Position: fourDrops + " b moves 4453"}, "lead to it, and could also follow"},
	} {
		if got, err := historyOf(c.start); !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("%q %q: played %q, %v; want %q", c.start.Position, c.start.Moves, got, err, c.cause)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(uint8(0), doubleJump+" b 0 1 moves e2c2", "1... a1 – a3")
	f.Add(uint8(1), "", "1. d3e3 (W) b4xc3 {!} pass 1-0")
	f.Add(uint8(2), fourDrops+" b 112", "1.4 4")
	f.Fuzz(func(t *testing.T, game uint8, position, moves string) {
		games := catalog.Games()
		state, err := catalog.Setup{Game: games[int(game)%len(games)].Name, Position: position, Moves: moves}.Open()
		if err != nil {
			return
		}
		if again, err := state.Setup().Open(); err != nil || again.Position() != state.Position() {
			t.Errorf("%+v does not open as %s: %v", state.Setup(), state.Position(), err)
		}
	})
}
