package fanorona

import (
	"errors"
	"flag"
	"log"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "600")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// naive follows the rules point by point.
type naive struct {
	Rules
	turns []string
}

// move returns b after a step, with the run from victim along direction taken, and
// whether there was one.
func (naive) move(b game.Board, from, to, victim, direction game.Cell) (next game.Board, captured bool) {
	next = game.Board{Size: b.Size, Stones: slices.Clone(b.Stones), Mover: b.Mover}
	set := func(c game.Cell, s game.Stone) { next.Stones[c.Row*b.Width+c.Col] = s }
	set(to, b.At(from))
	set(from, game.Empty)
	for ; b.Contains(victim) && b.At(victim) == game.StoneOf(b.Mover.Other()); victim = victim.Step(direction, 1) {
		set(victim, game.Empty)
		captured = true
	}
	return next, captured
}

func (n *naive) end(b game.Board) {
	b.Mover = b.Mover.Other()
	n.turns = append(n.turns, b.String())
}

func canStep(b game.Board, from, d game.Cell) bool {
	return (d.Row == 0 || d.Col == 0 || from.Even()) && b.Contains(from.Step(d, 1)) && b.At(from.Step(d, 1)) == game.Empty
}

func (n *naive) capture(b game.Board, trail []game.Cell, last game.Cell) (went bool) {
	from := trail[len(trail)-1]
	for _, d := range directions {
		to, back := from.Step(d, 1), game.Cell{}.Step(d, -1)
		if !canStep(b, from, d) || slices.Contains(trail, to) || d == last && !n.SameDirection {
			continue
		}
		for _, way := range [][2]game.Cell{{to.Step(d, 1), d}, {from.Step(back, 1), back}} {
			if next, captured := n.move(b, from, to, way[0], way[1]); captured {
				went = true
				wentOn := n.capture(next, append(slices.Clip(trail), to), d)
				if !wentOn || !n.NoPass {
					n.end(next)
				}
			}
		}
	}
	return went
}

func naiveTurns(b game.Board, rules Rules) []string {
	n := naive{Rules: rules}
	own := b.Find(game.StoneOf(b.Mover))
	for _, from := range own {
		n.capture(b, []game.Cell{from}, game.Cell{})
	}
	if n.turns != nil {
		return n.turns
	}
	for _, from := range own {
		for _, d := range directions {
			if canStep(b, from, d) {
				next, _ := n.move(b, from, from.Step(d, 1), from, d)
				n.end(next)
			}
		}
	}
	return n.turns
}

// turnsFrom follows the plies from p until the turn has passed.
func turnsFrom(g *Game, p *Position) (turns []string) {
	for _, child := range g.Successors(nil, p) {
		if g.Mover(&child) == g.Mover(p) {
			turns = append(turns, turnsFrom(g, &child)...)
		} else {
			turns = append(turns, g.Format(&child))
		}
	}
	return turns
}

func TestTurnsAgreeWithANaiveGenerator(t *testing.T) {
	var sizes []game.Size
	for _, c := range (game.Size{Width: 22, Height: 22}).Cells() {
		if size := (game.Size{Width: c.Col, Height: c.Row}); checkSize(size) == nil {
			sizes = append(sizes, size)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		full := random.Float64()
		b := game.NewBoard(sizes[random.IntN(len(sizes))], game.Side(random.IntN(2)), func(game.Cell) game.Stone {
			if random.Float64() > full {
				return game.Empty
			}
			return game.StoneOf(game.Side(random.IntN(2)))
		})
		rules := Rules{Steps: random.IntN(2) == 0, NoPass: random.IntN(2) == 0, SameDirection: random.IntN(2) == 0}
		g, p, err := New(b.String(), rules)
		if err != nil {
			t.Fatal(err)
		}
		got, want := turnsFrom(g, &p), naiveTurns(b, rules)
		slices.Sort(got)
		slices.Sort(want)
		if g.Format(&p) != b.String() || !slices.Equal(got, want) || (g.Outcome(&p) == game.Loss) != (want == nil) {
			t.Fatalf("%s, %+v: got %d turns, want %d", b, rules, len(got), len(want))
		}
		captors := g.captorsPortable(p.own, p.foe)
		if g.captors(p.own, p.foe) != captors || !rules.Steps && g.Count([]Position{p}) != uint64(len(want)) {
			t.Fatalf("%s, %+v: the vector code differs from its portable twin", b, rules)
		}
		if captors != 0 {
			checkScan(t, g, &p)
		}
	})
}

// checkScan holds the scan of p to its portable twin, wherever it is told to stop.
func checkScan(t rapid.TB, g *Game, p *Position) {
	captors := g.captors(p.own, p.foe)
	for few := range bits.OnesCount64(p.foe) + 1 {
		if got, want := g.scan(p, captors, few), g.scanByLength(p, captors, few); got != want {
			t.Fatalf("%s, stopping at %d stones: the vector code gives %+v, and its portable twin %+v", g.Format(p), few, got, want)
		}
	}
}

func TestContract(t *testing.T) {
	start, _ := Initial(7, 5)
	for i, rules := range []Rules{{}, {Steps: true}, {NoPass: true}, {Steps: true, NoPass: true, SameDirection: true}} {
		g, p, _ := New(start, rules)
		e := evaluations()[i%len(evaluations())].New(g)
		if err := gametest.CheckGame(g, e, p); err != nil {
			t.Errorf("%+v: %v", rules, err)
		}
	}
}

func TestMaterialKeepsItsPromisesNearDraws(t *testing.T) {
	for _, position := range []string{"B2/3/2W w", "BB5/7/6W w", "BB7/9/9/9/6WWW b", "WB1/BB1/3 b"} {
		g, p, _ := New(position, Rules{})
		if err := gametest.CheckGame(g, newMaterial(g), p); err != nil {
			t.Errorf("%s: %v", position, err)
		}
	}
}

func TestCenterCountsPositionOnlyInTheEndgame(t *testing.T) {
	for position, want := range map[string]game.Value{
		"B8/9/4W4/9/9 w":               centerPoint + centerStrong,
		"B8/9/3W5/9/W8 b":              -centerStone - centerPoint,
		"BBBBBBBB1/9/4W4/9/WWWWWWW2 w": 0,
		"BBBBBBB2/9/4W4/9/WWWWWWW2 w":  centerStone + centerPoint + centerStrong,
	} {
		g, p, _ := New(position, Rules{})
		if got := newCenter(g).Evaluate(&p); got != want {
			t.Errorf("%s: got %d, want %d", position, got, want)
		}
	}
}
