package connect4

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// Knows implements [game.Specialized].
func (g *rules) Knows(other game.Game[Position]) bool { return other == g }

// MirrorHash implements [game.Mirror], with the lesser of the codes that Hash mixes.
func (g *rules) MirrorHash(p *Position) uint64 {
	code := (p.own | p.foe) + p.own
	return game.Mix(min(code, g.mirror(code)))
}

// mirror reverses the order of the columns.
func (g *geometry) mirror(board uint64) (image uint64) {
	height := uint(g.size.Height+1) & 63
	for range g.size.Width {
		image, board = image<<height|board&(1<<height-1), board>>height
	}
	return image
}

// nonLosingMoves returns the landings that do not let the opponent win at once, on one of its threats.
func nonLosingMoves(landings, threats uint64) uint64 {
	if forced := landings & threats; forced&(forced-1) != 0 {
		return 0
	} else if forced != 0 {
		landings = forced
	}
	return landings &^ (threats >> 1)
}

// Candidates implements [game.Prover]. It leaves out the moves that lose at once.
func (g *rules) Candidates(dst []game.Candidate[Position], p *Position) []game.Candidate[Position] {
	own, foe := p.own, p.foe
	stones := own | foe
	landings := g.landings(stones)
	if wins := landings & g.completions(own); wins != 0 {
		return append(dst, g.solved(p, wins, -game.WinIn(0)))
	}
	moves := nonLosingMoves(landings, g.completions(foe)&^stones)
	if moves == 0 {
		return append(dst, g.solved(p, landings, game.WinIn(1)))
	}
	// A move adds one bit to the code of MirrorHash, so the board is mirrored only once.
	code, side := stones+foe, uint16(parity(p))*wordBits
	image := g.mirror(code)
	for ; moves != 0; moves &= moves - 1 {
		move, at := moves&-moves, bits.TrailingZeros64(moves)&63
		dst = append(dst, game.Candidate[Position]{
			Position: Position{own: foe, foe: own | move},
			Key:      game.Mix(min(code+move, image+1<<(g.opposite[at]&63))),
			Label:    side + uint16(at),
		})
	}
	return dst
}

// solved is the candidate for the first of moves, whose worth to the next mover is known.
func (g *rules) solved(p *Position, moves uint64, worth int16) game.Candidate[Position] {
	child := Position{own: p.foe, foe: p.own | moves&-moves}
	return game.Candidate[Position]{Position: child, Key: g.MirrorHash(&child), Low: worth, High: worth}
}

// Appraise implements [game.Prover]. It favours central moves, and those that make threats:
// above all such as cannot be blocked at once, and do not sit on one of the opponent's.
func (g *rules) Appraise(siblings []game.Candidate[Position]) {
	if siblings[0].High != 0 { // solved
		return
	}
	first := &siblings[0].Position
	left := bits.OnesCount64(g.cells &^ (first.own | first.foe)) // the empty cells, as many in each sibling
	// A threat just above one of the opponent's is useless, as the opponent's is reached first.
	useless := (g.completions(first.own) &^ first.foe) << 1
	for i := range siblings {
		c := &siblings[i]
		stones := c.Position.own | c.Position.foe
		landings, threats := g.landings(stones), g.completions(c.Position.foe)&^stones
		lasting := threats &^ useless &^ landings // these count twice
		fromEdge := int(g.fromEdge[c.Label%wordBits])
		c.Priority = int16(16*(bits.OnesCount64(threats)+bits.OnesCount64(lasting)) + 8*fromEdge)
		switch {
		case left > 0 && nonLosingMoves(landings, threats) == 0:
			c.Low, c.High = -game.WinIn(2), -game.WinIn(2)
		case left <= 2: // neither side can win with its last stone
		case landings&g.oddFromTop == 0: // every column has an even number of empty cells
			c.Low, c.High = -game.WinIn(4), g.followedUp(&c.Position, threats, left)
		default:
			c.Low, c.High = -game.WinIn(4), game.WinIn(3)
		}
	}
}

// followedUp returns the most that the mover can get if every column has an even number of empty
// cells. The opponent can then answer each move on top of it, and so take every second cell.
func (g *rules) followedUp(p *Position, foeThreats uint64, left int) int16 {
	empty := g.cells &^ (p.own | p.foe)
	theirs := empty & g.oddFromTop
	// The mover gets no cell above one on which the opponent would win. Taking one from the
	// bottom of a column borrows up to that cell, or else to the spare bit on top.
	stops := theirs&foeThreats | (g.cells + g.bottom)
	ours := empty &^ theirs & (stops - g.bottom) &^ stops
	switch {
	case g.hasFour(p.own | ours):
		return game.WinIn(3)
	case g.hasFour(p.foe | theirs):
		return -game.WinIn(left)
	}
	return 0
}

// Score implements [game.Scorer], as Pascal Pons's test sets do: a win with the winner's last
// stone scores 1, and one more for each stone that it has to spare.
func (g *rules) Score(p *Position, value game.Value) int {
	empty := bits.OnesCount64(g.cells &^ (p.own | p.foe))
	switch {
	case value > 0:
		return (empty-int(game.Won-value))/2 + 1
	case value < 0:
		return -(empty-int(game.Won+value))/2 - 1
	}
	return 0
}
