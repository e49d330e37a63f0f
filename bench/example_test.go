package bench_test

import (
	"context"
	"fmt"
	"log"
	"math/bits"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
)

// board is a position of noughts and crosses, with a bit for each square.
type board struct{ own, foe uint16 }

// noughts is the rules. These three methods are all that a game needs.
type noughts struct{}

func (noughts) Mover(p *board) game.Side { return game.Side(bits.OnesCount16(p.own|p.foe) % 2) }

func (noughts) Outcome(p *board) game.Outcome {
	lines := []uint16{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}
	switch {
	case slices.ContainsFunc(lines, func(line uint16) bool { return p.foe&line == line }):
		return game.Loss
	case p.own|p.foe == 0o777:
		return game.Draw
	}
	return game.Ongoing
}

func (g noughts) Successors(dst []board, p *board) []board {
	if g.Outcome(p) != game.Ongoing {
		return dst
	}
	for empty := 0o777 &^ (p.own | p.foe); empty != 0; empty &= empty - 1 {
		dst = append(dst, board{own: p.foe, foe: p.own | empty&-empty})
	}
	return dst
}

// Hash is optional. It gives pvs and mtdf their table.
func (noughts) Hash(p *board) uint64 { return game.Mix(uint64(p.own)<<16 | uint64(p.foe)) }

// centre is an evaluation: who holds the middle square.
var centre = game.EvaluatorFunc[board](func(p *board) game.Value { return game.Value(p.own>>4&1) - game.Value(p.foe>>4&1) })

// A game of your own gets every search and every metric. In a benchmark, call
// c.Run(b, 2, 4, 6) where this calls c.Measure, and give the output to plybench.
func Example() {
	if err := gametest.CheckGame(noughts{}, centre, board{}); err != nil {
		log.Fatal(err)
	}
	for _, algo := range []string{"minimax", "alphabeta"} {
		c := bench.Case[board]{Game: "noughts", Size: "3x3", Algo: algo, Rules: noughts{}, Evaluator: centre, Path: []board{{}}}
		sample, err := c.Measure(context.Background(), 9, 0)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: value %d, %d nodes\n", c.Series(), sample.Value, sample.Nodes)
	}
	// Output:
	// Search/game=noughts/size=3x3/algo=minimax: value 0, 549946 nodes
	// Search/game=noughts/size=3x3/algo=alphabeta: value 0, 20866 nodes
}
