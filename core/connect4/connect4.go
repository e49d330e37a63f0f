// Package connect4 implements Connect Four on boards of up to 9 columns whose
// WIDTH x (HEIGHT+1) is at most 64.
package connect4

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// Position is a position of Connect Four. It means something only to the rules
// that it was opened with.
//
// The bits run up each column in turn, and skip one at the top. On 7x6:
//
//	.  .  .  .  .  .  .
//	5 12 19 26 33 40 47
//	4 11 18 25 32 39 46
//	3 10 17 24 31 38 45
//	2  9 16 23 30 37 44
//	1  8 15 22 29 36 43
//	0  7 14 21 28 35 42
//
// The skipped bits are always clear, so no line of stones can run over the top
// of one column and into the next.
type Position struct{ own, foe uint64 }

// Stones returns the stones of the side to move and of its opponent.
func (p *Position) Stones() (own, foe uint64) { return p.own, p.foe }

// rules is Connect Four on one board.
type rules struct {
	geometry
	// evenMover is to move whenever the number of stones is even. It is dark,
	// unless the game began from a given position that says otherwise.
	evenMover game.Side
}

// Mover implements [game.Game].
func (g *rules) Mover(p *Position) game.Side { return g.evenMover ^ parity(p) }

func parity(p *Position) game.Side { return game.Side(bits.OnesCount64(p.own|p.foe) & 1) }

// Alternates implements [game.Alternator].
func (*rules) Alternates() bool { return true }

// Outcome implements [game.Game]. Only the side that has just moved can have four in a line.
func (g *rules) Outcome(p *Position) game.Outcome {
	switch {
	case g.hasFour(p.foe):
		return game.Loss
	case p.own|p.foe == g.cells:
		return game.Draw
	}
	return game.Ongoing
}

// Successors implements [game.Game]. The columns are taken from left to right.
func (g *rules) Successors(dst []Position, p *Position) []Position {
	own, foe := p.own, p.foe
	if g.hasFour(foe) {
		return dst
	}
	for landings := g.landings(own | foe); landings != 0; landings &= landings - 1 {
		dst = append(dst, Position{own: foe, foe: own | landings&-landings})
	}
	return dst
}

// Count implements [game.Counter].
func (g *rules) Count(siblings []Position) uint64 {
	if len(siblings) == 0 {
		return 0
	}
	winning, n := g.completions(sharedFoe(siblings)), 0
	for _, p := range siblings {
		if p.foe&winning == 0 {
			n += bits.OnesCount64(g.landings(p.own | p.foe))
		}
	}
	return uint64(n)
}

// sharedFoe returns the enemy stones that all the siblings have. Each has at most
// one more, the stone just dropped, so work on these need be done only once.
func sharedFoe(siblings []Position) uint64 { return siblings[0].foe & siblings[len(siblings)-1].foe }

// Hash implements [game.Hasher]. No two positions of a game share a key.
//
// In a column of n stones, the occupied cells read as the number 2ⁿ-1. Adding
// the mover's stones gives from 2ⁿ-1 to 2ⁿ⁺¹-2: a range that no other height
// reaches, and that fits in the column with its skipped bit. The side to move
// follows from the number of stones, and Mix is one to one.
func (*rules) Hash(p *Position) uint64 { return game.Mix((p.own | p.foe) + p.own) }

// What a move earns in Hint, besides a point for each column that it lies from the edge.
const (
	threatBias  = 6  // for each empty cell on which the mover could then win
	blunderBias = 64 // taken off if the opponent can then win at once
)

// Hint implements [game.Hinter]. It favours the middle and moves that threaten
// four, and puts last those that let the opponent win. It labels a move by its
// side and its cell.
func (g *rules) Hint(hints []game.Hint, p *Position, children []Position) {
	hints = hints[:len(children)]
	side, losing := uint16(parity(p))<<6, g.completions(p.foe)
	for i, child := range children {
		at, stones := bits.TrailingZeros64(child.foe^p.own)&63, child.own|child.foe
		bias := int(g.fromEdge[at]) + threatBias*bits.OnesCount64(g.completions(child.foe)&^stones)
		if g.landings(stones)&losing != 0 {
			bias -= blunderBias
		}
		hints[i] = game.Hint{Label: side | uint16(at), Bias: int16(bias)}
	}
}
