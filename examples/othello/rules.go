package main

import "github.com/plybench/plybench/core/game"

const minSide, maxSide = 4, 8

// position is a small value with no slice or pointer in it, so assigning it makes
// a true copy. A board of less than 8x8 uses the top left of discs.
type position struct {
	discs [maxSide][maxSide]game.Stone
	mover game.Side
}

func (p *position) at(c game.Cell) game.Stone        { return p.discs[c.Row][c.Col] }
func (p *position) set(c game.Cell, disc game.Stone) { p.discs[c.Row][c.Col] = disc }

// othello is the rules on one board. Successors, Outcome and Mover are all that a
// search needs. No method changes the rules or a position that it is given.
type othello struct {
	size  game.Size
	cells []game.Cell // row by row, which is the order of the moves
}

var directions = []game.Cell{
	{Row: -1, Col: -1}, {Row: -1}, {Row: -1, Col: 1},
	{Col: -1}, {Col: 1},
	{Row: 1, Col: -1}, {Row: 1}, {Row: 1, Col: 1},
}

// Successors appends the position after each legal move. A side that cannot place a
// disc must pass, and that is a move too, unless its opponent cannot place one either.
func (g *othello) Successors(dst []position, p *position) []position {
	held := len(dst)
	for _, c := range g.cells {
		if g.canPlace(p, p.mover, c) {
			dst = append(dst, g.place(p, c))
		}
	}
	if len(dst) == held && g.hasPlacement(p, p.mover.Other()) {
		dst = append(dst, position{p.discs, p.mover.Other()})
	}
	return dst
}

// Outcome says how the game stands for the side to move. It ends when neither side
// can place a disc, and the side with more discs wins.
func (g *othello) Outcome(p *position) game.Outcome {
	if g.hasPlacement(p, p.mover) || g.hasPlacement(p, p.mover.Other()) {
		return game.Ongoing
	}
	switch lead := g.discLead(p); {
	case lead > 0:
		return game.Win
	case lead < 0:
		return game.Loss
	}
	return game.Draw
}

// Mover returns the side to move.
func (*othello) Mover(p *position) game.Side { return p.mover }

// Alternates is optional. It promises that no side moves twice running, which holds
// because a pass is a move.
func (*othello) Alternates() bool { return true }

// Hash is optional. It gives pvs and mtdf their table, and must cover both the
// board and the side to move.
func (g *othello) Hash(p *position) uint64 {
	var dark, light uint64
	for i, c := range g.cells {
		switch p.at(c) {
		case game.DarkStone:
			dark |= 1 << i
		case game.LightStone:
			light |= 1 << i
		case game.Empty:
		}
	}
	return game.Mix(game.Mix(game.Mix(dark)+light) + uint64(p.mover))
}

// outflanked returns how many discs would be flipped in one direction if side played
// on c: the unbroken run of enemy discs there, provided that it ends at one of side's.
func (g *othello) outflanked(p *position, side game.Side, c, direction game.Cell) int {
	for run := 0; ; run++ {
		c = c.Step(direction, 1)
		if !g.size.Contains(c) || p.at(c) == game.Empty {
			return 0
		}
		if p.at(c) == game.StoneOf(side) {
			return run
		}
	}
}

// canPlace reports whether c is empty, and a disc of side there would flip another.
func (g *othello) canPlace(p *position, side game.Side, c game.Cell) bool {
	if p.at(c) != game.Empty {
		return false
	}
	for _, direction := range directions {
		if g.outflanked(p, side, c, direction) > 0 {
			return true
		}
	}
	return false
}

func (g *othello) hasPlacement(p *position, side game.Side) bool {
	for _, c := range g.cells {
		if g.canPlace(p, side, c) {
			return true
		}
	}
	return false
}

// place returns the position after the side to move plays on c.
func (g *othello) place(p *position, c game.Cell) position {
	next, disc := position{p.discs, p.mover.Other()}, game.StoneOf(p.mover)
	next.set(c, disc)
	for _, direction := range directions {
		for n := range g.outflanked(p, p.mover, c, direction) {
			next.set(c.Step(direction, n+1), disc)
		}
	}
	return next
}
