package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// Candidates implements [game.Prover]. It keeps every move. Its loop over the jumps is a copy
// of that in jumpsPortable, so that each candidate is made as its jump is found.
func (g *SmallGame) Candidates(dst []game.Candidate[SmallPosition], p *SmallPosition) []game.Candidate[SmallPosition] {
	if g.nearlyFull(p) {
		return g.openingCandidates(dst, p)
	}
	set, rest := g.fits.hops(p.stones).inOrder(p.stones & p.colour)
	table, next, held := &g.hops[p.colour&1], ^p.colour, len(dst)
	for half := range table {
		for hops := &table[half]; set != 0; set &= set - 1 {
			for h, stones := &hops[bits.TrailingZeros64(set)], p.stones; ; h = h.next {
				stones ^= h.changes
				dst = append(dst, game.Candidate[SmallPosition]{Position: SmallPosition{stones, next}, Key: game.Mix(stones) ^ next, Label: game.LabelOf(stones ^ p.stones)})
				if stones&h.ahead != h.victim {
					break
				}
			}
		}
		set = rest
	}
	if bits.OnesCount64(g.cells&^p.stones) <= mirroredHoles {
		for i := held; i < len(dst); i++ {
			dst[i].Key = g.MirrorHash(&dst[i].Position)
		}
	}
	return dst
}

// Appraise implements [game.Prover]. It favours the moves that leave the opponent the
// fewest jumps: they are the likeliest to win, and the quickest to search.
func (g *SmallGame) Appraise(siblings []game.Candidate[SmallPosition]) {
	if siblings[0].High != 0 { // from openingCandidates
		return
	}
	fits, count := g.fits, bits.OnesCount64
	for i := range siblings {
		c := &siblings[i]
		stones, theirs := c.Position.stones, c.Position.colour
		across, acrossLong := spans(stones, fits.across, 1)
		along, alongLong := spans(stones, fits.down, smallSide)
		jumpers := across&stones | (across&^stones)<<2 | along&stones | (along&^stones)<<(2*smallSide)
		safe := jumpers &^ (across<<1 | along<<smallSide) // those that cannot be jumped themselves
		// Moving one of two sets to the cells of the other colour lets a single count take both.
		hops, long := across&theirs<<1|along&theirs, acrossLong&theirs<<1|alongLong&theirs
		// These weights gave the fewest nodes on 6x6.
		c.Priority = int16(3*count(safe&^theirs) - 4*count(safe&theirs) - 17*count(hops) - 10*(count(jumpers&theirs)+count(long)))
		c.Low, c.High = -game.WinIn(2), game.WinIn(1)
		if hops == 0 {
			c.Low, c.High = -game.WinIn(0), -game.WinIn(0)
		}
	}
}

func (g *SmallGame) openingCandidates(dst []game.Candidate[SmallPosition], p *SmallPosition) []game.Candidate[SmallPosition] {
	var children [mostSmallJumps]SmallPosition
	for _, child := range g.Successors(children[:0], p) {
		c := game.Candidate[SmallPosition]{Position: child, Key: g.MirrorHash(&child), Low: -game.WinIn(2), High: game.WinIn(1)}
		if g.Outcome(&child) == game.Loss {
			c.Low, c.High = -game.WinIn(0), -game.WinIn(0)
		}
		dst = append(dst, c)
	}
	return dst
}

// ProofSizes implements [game.ProofGuide]. A side is the harder to beat the more it can jump, and the more of
// its opponent's stones are exposed: beside one of its own, with a cell behind. The weights gave the fewest nodes on 6x6.
func (g *SmallGame) ProofSizes(p *SmallPosition) (toWin, toLose float32) {
	stones, own, count := p.stones, p.colour, bits.OnesCount64
	across, acrossLong := spans(stones, g.fits.across, 1)
	along, alongLong := spans(stones, g.fits.down, smallSide)
	jumpers := across&stones | (across&^stones)<<2 | along&stones | (along&^stones)<<(2*smallSide)
	exposed := stones & ((stones<<1|stones>>1)&(g.fits.across<<1) | (stones<<smallSide|stones>>smallSide)&(g.fits.down<<smallSide))
	moves := count(across&own<<1|along&own) + count(acrossLong&own<<1|alongLong&own)
	theirJumpers, both := count(jumpers&^own), 10*count(stones)-14*count(jumpers&own&^(across<<1|along<<smallSide))
	return float32(both+42*theirJumpers+31*count(exposed&own)-220) / 100,
		float32(both+45*(moves+count(jumpers&own))+13*count(exposed&^own)-24*theirJumpers) / 100
}
