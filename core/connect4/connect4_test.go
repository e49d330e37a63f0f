package connect4

import (
	"errors"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "3")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func mustOpen(t *testing.T, position string) (*rules, Position) {
	t.Helper()
	g, p, err := parsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	return g, p
}

func emptyBoard(size game.Size, mover game.Side) game.Board {
	return game.NewBoard(size, mover, func(game.Cell) game.Stone { return game.Empty })
}

// naive is what the rules say of a board, worked out cell by cell.
type naive struct {
	outcome game.Outcome
	lines   game.Value
	moves   []string
	after   []game.Board
}

func newNaive(b game.Board) (n naive) {
	worth := map[game.Stone]game.Value{game.StoneOf(b.Mover): 1, game.StoneOf(b.Mover.Other()): -1}
	for _, c := range b.Cells() {
		for _, d := range []game.Cell{{Row: 1, Col: -1}, {Row: 1}, {Row: 1, Col: 1}, {Col: 1}} {
			if !b.Contains(c.Step(d, 3)) {
				continue
			}
			sum := worth[b.At(c)] + worth[b.At(c.Step(d, 1))] + worth[b.At(c.Step(d, 2))] + worth[b.At(c.Step(d, 3))]
			n.lines += sum
			if sum == -4 {
				n.outcome = game.Loss
			}
		}
	}
	if n.outcome == game.Loss {
		return n
	}
	for col := range b.Width {
		for row := b.Height - 1; row >= 0; row-- {
			if b.At(game.Cell{Row: row, Col: col}) == game.Empty {
				next := game.Board{Size: b.Size, Stones: slices.Clone(b.Stones), Mover: b.Mover.Other()}
				next.Stones[row*b.Width+col] = game.StoneOf(b.Mover)
				n.moves, n.after = append(n.moves, strconv.Itoa(col+1)), append(n.after, next)
				break
			}
		}
	}
	if n.moves == nil {
		n.outcome = game.Draw
	}
	return n
}

// playBesideNaive plays a random game from b, and opens each position afresh from its text.
func playBesideNaive(t *rapid.T, b game.Board, random *rand.Rand) {
	for {
		g, p, err := parsePosition(b.String())
		if err != nil {
			t.Fatalf("%s: %v", b, err)
		}
		want, e := newNaive(b), newLines(g)
		if g.Format(&p) != b.String() || g.Outcome(&p) != want.outcome || e.Evaluate(&p) != want.lines || !slices.Equal(g.Moves(&p), want.moves) {
			t.Fatalf("%s: got outcome %d, lines %d and moves %v, want %+v", b, g.Outcome(&p), e.Evaluate(&p), g.Moves(&p), want)
		}
		if want.outcome != game.Ongoing {
			return
		}
		children := g.Successors(nil, &p)
		values, replies := make([]game.Value, len(children)), 0
		e.EvaluateUntil(values, children, game.Unscored-1)
		for i, after := range want.after {
			next := newNaive(after)
			replies += len(next.moves)
			if next.outcome != game.Ongoing {
				next.lines = game.Unscored
			}
			if got := g.Format(&children[i]); got != after.String() || values[i] != next.lines {
				t.Fatalf("%s: got %s worth %d, want %s worth %d", b, got, values[i], after, next.lines)
			}
		}
		if got := g.Count(children); got != uint64(replies) {
			t.Fatalf("%s: counted %d replies, want %d", b, got, replies)
		}
		b = want.after[random.IntN(len(want.after))]
	}
}

func TestEverySizeAgreesWithANaiveGenerator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for width := 1; width <= 9; width++ {
			for height := 1; width*(height+1) <= 64; height++ {
				playBesideNaive(t, emptyBoard(game.Size{Width: width, Height: height}, game.Side(random.IntN(2))), random)
			}
		}
	})
}

func TestContract(t *testing.T) {
	d := Definition()
	for _, size := range append(d.StudySizes, game.Size{Width: 8, Height: 7}, game.Size{Width: 9, Height: 1}, game.Size{Width: 2, Height: 31}) {
		start, err := d.Initial(size.Width, size.Height)
		if err != nil {
			t.Fatal(err)
		}
		g, p, err := d.Open(start, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := gametest.CheckGame(g, d.Evaluations[0].New(g), p); err != nil {
			t.Errorf("%s: %v", size, err)
		}
	}
}

func TestSizesPastTheLimitsAreRefused(t *testing.T) {
	for _, size := range [][2]int{{0, 6}, {7, 0}, {-1, -1}, {10, 4}, {8, 8}, {9, 7}, {4, 16}, {1, 64}, {2, math.MaxInt}} {
		if _, err := initial(size[0], size[1]); err == nil || !strings.Contains(err.Error(), "does not suit") {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestNoTwoPositionsShareAKey(t *testing.T) {
	// The second board uses all 64 bits, and has room only at the top.
	for _, start := range []string{"4/4/4 b", "8/6BW/BWBWBWBW/WBWBWBWB/WBWBWBWB/BWBWBWBW/BWBWBWBW b"} {
		g, p := mustOpen(t, start)
		seen := map[uint64]Position{}
		for todo := []Position{p}; len(todo) > 0 && len(seen) < 50_000; {
			p, todo = todo[len(todo)-1], todo[:len(todo)-1]
			other, found := seen[g.Hash(&p)]
			if found && other != p {
				t.Fatalf("%s and %s share a key", g.Format(&p), g.Format(&other))
			}
			if !found {
				seen[g.Hash(&p)] = p
				todo = g.Successors(todo, &p)
			}
		}
		if len(seen) < 5000 {
			t.Errorf("%s: only %d positions were compared", start, len(seen))
		}
	}
}

func TestHintsFavourTheMiddleUnlessThereIsALineToMakeOrStop(t *testing.T) {
	for position, want := range map[string]string{
		"7/7/7/7/7/7 b":        "4",
		"7/7/7/7/B6/B4WW b":    "1",
		"7/7/7/6W/6W/B1B2BW b": "7",
		"7/7/7/7/WWW4/BBW3B b": "3", // a stone in column 4 would let light win above it
		"9/9/9/9/9/9 w":        "5",
		"7/7/7/6B/W5B/W5B w":   "7",
	} {
		g, p := mustOpen(t, position)
		children := g.Successors(nil, &p)
		hints := make([]game.Hint, len(children))
		g.Hint(hints, &p, children)
		best := slices.MaxFunc(hints, func(a, b game.Hint) int { return int(a.Bias - b.Bias) })
		if got := g.Moves(&p)[slices.Index(hints, best)]; got != want {
			t.Errorf("%s: column %s is favoured, want %s", position, got, want)
		}
	}
}

func TestImpossiblePositionsAreRefused(t *testing.T) {
	for position, want := range map[string]string{
		"4/1B2/4/1W2 b":   "row 2 from the top: the stone in column 2 is floating",
		"4/WWW1/BBBB b":   "dark has four in a line, so it moved last",
		"4/WWWW/BBBB w":   "both sides have four",
		"10/10/10/10 b":   "size 10x4 does not suit",
		"7/7/7/7/7/3Q3 b": "row 6 from the top",
	} {
		_, _, err := parsePosition(position)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", position, err, want)
		}
		if _, inRow := errors.AsType[*game.RowError](err); inRow != strings.HasPrefix(want, "row") {
			t.Errorf("%s: %v is a %T", position, err, err)
		}
	}
}

func TestARunOfColumnsIsSeveralPlies(t *testing.T) {
	g, p := mustOpen(t, "5/5 b")
	// Once column 1 is full, column 3 is the second move.
	if plies, err := g.ParseMove(&p, "1135"); err != nil || !slices.Equal(plies, []int{0, 0, 1, 3}) {
		t.Errorf("got %v, %v", plies, err)
	}
}

func TestIllegalMovesAreExplained(t *testing.T) {
	g, p := mustOpen(t, "4/4 b")
	for text, want := range map[string]string{
		"":          "a move is a column from 1 to 4",
		"5":         "there is no column 5: the columns are 1 to 4",
		"10":        "move 2 of the run: there is no column 0: the columns are 1 to 4",
		"1é":        "move 2 of the run: 'é' is not a column: the columns are 1 to 4",
		"222":       "move 3 of the run: column 2 is full",
		"11223344":  "move 8 of the run: the game has already ended, as dark has four in a line",
		"123412341": "move 9 of the run: the game has already ended, as the board is full",
	} {
		if _, err := g.ParseMove(&p, text); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
