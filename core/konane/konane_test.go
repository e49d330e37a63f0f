package konane

import (
	"errors"
	"flag"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// boards draws boards of either chequering with at least two holes, so that the
// moves are jumps.
func boards(longest int) *rapid.Generator[game.Board] {
	return rapid.Custom(func(t *rapid.T) game.Board {
		size := game.Size{Width: rapid.IntRange(1, longest).Draw(t, "width"), Height: rapid.IntRange(1, longest).Draw(t, "height")}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		l := layout{size: size, darkEven: random.IntN(2) == 0}
		// A different density for each colour brings about long jumps.
		density := [2]float64{random.Float64(), random.Float64()}
		return l.board(game.Side(random.IntN(2)), func(c game.Cell) bool { return random.Float64() < density[l.owner(c)] })
	}).Filter(func(b game.Board) bool { return len(b.Find(game.Empty)) >= 2 })
}

// naiveJumps follows the rules cell by cell.
func naiveJumps(b game.Board, mover game.Side) (after []string, jumpers int) {
	for _, from := range b.Find(game.StoneOf(mover)) {
		before := len(after)
		for _, d := range []game.Cell{up, right, down, left} {
			next := game.Board{Size: b.Size, Stones: slices.Clone(b.Stones), Mover: mover.Other()}
			for at := from; b.Contains(at.Step(d, 2)) && b.At(at.Step(d, 1)) != game.Empty && b.At(at.Step(d, 2)) == game.Empty; at = at.Step(d, 2) {
				for n, stone := range []game.Stone{game.Empty, game.Empty, game.StoneOf(mover)} {
					next.Stones[at.Step(d, n).Row*b.Width+at.Step(d, n).Col] = stone
				}
				after = append(after, next.String())
			}
		}
		jumpers += min(1, len(after)-before)
	}
	return after, jumpers
}

type rules[P any] interface {
	game.Game[P]
	game.Counter[P]
	game.Notation[P]
}

func agreesWithNaive[P any](t *rapid.T, b game.Board, d game.Definition[P], g rules[P], p P, err error) {
	if err != nil {
		t.Fatal(err)
	}
	own, ownJumpers := naiveJumps(b, b.Mover)
	foe, foeJumpers := naiveJumps(b, b.Mover.Other())
	var got []string
	for _, child := range g.Successors(nil, &p) {
		got = append(got, g.Format(&child))
	}
	if g.Format(&p) != b.String() || !slices.Equal(got, own) || g.Count([]P{p}) != uint64(len(own)) || (g.Outcome(&p) == game.Loss) != (own == nil) {
		t.Fatalf("%s: got %q, want %q", b, got, own)
	}
	for name, want := range map[string]int{
		"mobility": len(own) - len(foe), "movable": ownJumpers - foeJumpers,
		"material": len(b.Find(game.StoneOf(b.Mover))) - len(b.Find(game.StoneOf(b.Mover.Other()))),
	} {
		at := slices.IndexFunc(d.Evaluations, func(e game.Evaluation[P]) bool { return e.Name == name })
		if e := d.Evaluations[at].New(g); int(e.Evaluate(&p)) != want {
			t.Fatalf("%s: %s is %d, want %d", b, name, e.Evaluate(&p), want)
		}
	}
}

func TestBothBoardsAgreeWithANaiveGenerator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := boards(smallSide).Draw(t, "small")
		small, p, err := NewSmall(b.String(), Rules{})
		agreesWithNaive(t, b, Small(), small, p, err)
		b = boards(rapid.SampledFrom([]int{10, game.MaxSide}).Draw(t, "longest")).Draw(t, "large")
		large, q, err := NewLarge(b.String(), Rules{})
		agreesWithNaive(t, b, Large(), large, q, err)
	})
}

func TestTunedIsTheSameOnBothBoards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := boards(smallSide).Draw(t, "board").String()
		small, p, _ := NewSmall(text, Rules{})
		large, q, _ := NewLarge(text, Rules{})
		if a, b := newSmallTuned(small).(*smallTuned).Features(&p), newLargeTuned(large).(*largeTuned).Features(&q); a != b {
			t.Fatalf("%s: %v on one word, %v on many", text, a, b)
		}
	})
}

func TestVectorCodeEqualsItsPortableTwin(t *testing.T) {
	type kernel func(values []game.Value, floor game.Value) int
	same := func(t *rapid.T, n int, vector, portable kernel) {
		if n == 0 {
			return
		}
		got, want := make([]game.Value, n), make([]game.Value, n)
		floor := rapid.SampledFrom([]game.Value{game.Unscored - 1, -game.Infinity, -5, 0, 3}).Draw(t, "floor")
		if i, j := vector(got, floor), portable(want, floor); i != j || !slices.Equal(got[:i+1], want[:i+1]) {
			t.Fatalf("vector code stops at %d with %v, portable code at %d with %v", i, got, j, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		small, p, _ := NewSmall(boards(smallSide).Draw(t, "small").String(), Rules{})
		ps, e := small.Successors(nil, &p), newSmallMobility(small).(*smallMobility)
		same(t, len(ps), func(v []game.Value, floor game.Value) int { return e.EvaluateUntil(v, ps, floor) },
			func(v []game.Value, floor game.Value) int { return e.evaluatePortable(v, ps, floor) })
		if got, want := small.fits.countJumps(ps), small.fits.countPortable(ps); got != want {
			t.Fatalf("vector code counts %d jumps, portable code %d", got, want)
		}
		var vector, portable [mostSmallJumps]SmallPosition
		if m, n := small.jumps(&vector, &p), small.jumpsPortable(&portable, &p); !slices.Equal(vector[:m], portable[:n]) {
			t.Fatalf("vector code makes %v, portable code %v", vector[:m], portable[:n])
		}
		sameLastPly(t, &p, e.BestLeaf, e.bestLeafPortable)
		listed, r, _ := NewLarge(boards(maxLookupSide).Draw(t, "listed").String(), Rules{})
		lines := newLargeMobility(listed).(*lookupMobility)
		sameLastPly(t, &r, lines.BestLeaf, lines.bestLeafPortable)
		large, q, _ := NewLarge(boards(game.MaxSide).Draw(t, "large").String(), Rules{})
		qs, f := large.Successors(nil, &q), &largeMobility{game: large}
		same(t, len(qs), func(v []game.Value, floor game.Value) int { return f.EvaluateUntil(v, qs, floor) },
			func(v []game.Value, floor game.Value) int { return f.evaluatePortable(v, qs, floor) })
	})
}

func sameLastPly[P any](t *rapid.T, p *P, vector func(*P, game.Value, bool) (game.Value, int, int), portable func(*P, game.Value) (game.Value, int, int)) {
	outcome := func(best game.Value, scored, successors int) [3]int {
		if scored == 0 { // the search then reads no more
			return [3]int{}
		}
		return [3]int{int(best), scored, successors}
	}
	for _, enough := range []game.Value{-game.Infinity, -6, -2, 0, 1, 3, 8, game.Infinity} {
		if got, want := outcome(vector(p, enough, false)), outcome(portable(p, enough)); got != want {
			t.Fatalf("with an enough of %d, vector code gives %v and portable code %v", enough, got, want)
		}
	}
}

func keepsContract[P any](t *testing.T, d game.Definition[P], g rules[P], p P, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range d.Evaluations {
		if err := gametest.CheckGame(g, e.New(g), p); err != nil {
			t.Fatalf("%s: %v", e.Name, err)
		}
	}
}

func TestContract(t *testing.T) {
	start, _ := Initial(6, 5)
	small, p, err := NewSmall(start, Rules{Opening: Any})
	keepsContract(t, Small(), small, p, err)
	start, _ = Initial(9, 3)
	large, q, err := NewLarge(start, Rules{Opening: Center})
	keepsContract(t, Large(), large, q, err)
}

// This holds the last ply, in vector code and in the portable build, to the plain evaluation.
func TestContractOnAnyBoard(t *testing.T) {
	random := rapid.Custom(func(t *rapid.T) game.Board {
		return boards(rapid.SampledFrom([]int{smallSide, 20}).Draw(t, "side")).Draw(t, "board")
	})
	for seed := range 24 {
		b := random.Example(seed)
		large, q, _ := NewLarge(b.String(), Rules{})
		err := gametest.CheckGame(large, newLargeMobility(large), q)
		if small, p, errSmall := NewSmall(b.String(), Rules{}); err == nil && errSmall == nil {
			err = gametest.CheckGame(small, newSmallMobility(small), p)
		}
		if err != nil {
			t.Errorf("%s: %v", b, err)
		}
	}
}

func TestOpenings(t *testing.T) {
	for _, c := range []struct {
		position string
		opening  Opening
		want     string
	}{
		{"BWBW/WBWB/BWBW/WBWB b", Course, "a4 d1 c2 b3"},
		{"BWBW/WBWB/BWBW/WBWB b", Center, "b3 c2"},
		{"BWB/WBW b", Any, "a2 c2 b1"},
		{"WBWB/BWBW/WBWB/BWBW b", Course, "d4 c3 b2 a1"},
		{".WBW/WBWB/BWBW/WBWB w", Course, "b4 a3"},
		{"BWBW/W.WB/BWBW/WBWB w", Course, "a3 b2 c3 b4"},
		{"BWBW/W.WB/BWBW/WBWB w", Center, "b2 c3"},
		{".WBW/WBWB/BWBW/WBWB b", Course, "c4-a4 a2-a4"},
	} {
		g, p, err := NewSmall(c.position, Rules{c.opening})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(g.Moves(&p), " "); got != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.position, c.opening, got, c.want)
		}
	}
}
