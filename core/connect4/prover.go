package connect4

import (
	"cmp"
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
//
// A key covers only the stones that are in a line which their side could still fill. The rest just
// take up room, so boards that differ in their colours alone are worth the same.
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
	ourLines, side := g.inLines(g.cells&^foe), uint16(parity(p))*wordBits
	// A side with no line left cannot win.
	low, mayMirror := -game.WinIn(2)*int16(min(ourLines, 1)), bits.OnesCount64(stones) < mirroredStones
	for ; moves != 0; moves &= moves - 1 {
		move := moves & -moves
		theirLines := g.inLines(g.cells &^ (own | move))
		ours, theirs := stones+move+(own|move)&ourLines, foe&theirLines // the first is a code like that of Hash
		key := game.Mix(ours ^ game.Mix(theirs))
		if mayMirror {
			key = min(key, game.Mix(g.mirror(ours)^game.Mix(g.mirror(theirs))))
		}
		dst = append(dst, game.Candidate[Position]{
			Position: Position{own: foe, foe: own | move}, Key: key, Label: side + uint16(bits.TrailingZeros64(move)),
			Low: low, High: game.WinIn(3) * int16(min(theirLines, 1)),
		})
	}
	return dst
}

// mirroredStones is the number of stones from which a position seldom meets its mirror image.
const mirroredStones = 16

// solved is the candidate for the first of moves, whose worth to the next mover is known.
func (g *rules) solved(p *Position, moves uint64, worth int16) game.Candidate[Position] {
	child := Position{own: p.foe, foe: p.own | moves&-moves}
	return game.Candidate[Position]{Position: child, Key: g.MirrorHash(&child), Low: worth, High: worth}
}

// Appraise implements [game.Prover]. It favours cells that are in many lines, and moves that make threats: above
// all such as cannot be blocked at once, do not sit on one of the opponent's, and keep it out of a column.
func (g *rules) Appraise(siblings []game.Candidate[Position]) {
	first := &siblings[0]
	if first.Low == first.High {
		return
	}
	left := bits.OnesCount64(g.cells &^ (first.Position.own | first.Position.foe)) // the empty cells, as many in each sibling
	theirThreats := g.completions(first.Position.own)
	for i := range siblings {
		c := &siblings[i]
		stones, at := c.Position.own|c.Position.foe, c.Label%wordBits
		landings, threats := g.landings(stones), g.completions(c.Position.foe)&^stones
		lasting := threats &^ ((theirThreats &^ stones) << 1) &^ landings
		merit := bits.OnesCount64(threats) + bits.OnesCount64(lasting) + bits.OnesCount64(lasting&(landings<<1))
		c.Priority = int16(16*merit + 8*int(g.fromEdge[at]) + 2*int(g.lines[at]))
		low, high := g.limits(c.Position, threats, left)
		c.Low, c.High = max(c.Low, low), min(c.High, high)
	}
}

// limits returns the least and the most that p can be worth, once any forced moves are made. Its mover cannot win at once.
func (g *rules) limits(p Position, foeThreats uint64, left int) (low, high int16) {
	stones := p.own | p.foe
	switch moves := nonLosingMoves(g.landings(stones), foeThreats); {
	case left > 0 && moves == 0:
		return -game.WinIn(2), -game.WinIn(2)
	case left <= 2: // neither side can win with its last stone
		return 0, 0
	case moves&(moves-1) == 0:
		own := p.own | moves
		low, high = g.limits(Position{p.foe, own}, g.completions(own)&^(stones|moves), left-1)
		return int16(cmp.Compare(high, 0)) - high, int16(cmp.Compare(low, 0)) - low
	}
	return -game.WinIn(4), g.followedUp(p, foeThreats, left)
}

// followedUp returns the most that the mover can get if the opponent answers each move on top of it, and so takes every
// second cell. Columns with an odd number of empty cells are answered in each other, so they must come in pairs.
func (g *rules) followedUp(p Position, foeThreats uint64, left int) int16 {
	rows := g.oddFromTop
	if left%2 == 1 {
		// A threat on one of the other rows ends its column there, which makes up the pairs.
		others := foeThreats &^ rows
		if others == 0 {
			return game.WinIn(3)
		}
		rows ^= g.columnOf[bits.TrailingZeros64(others)&63]
	}
	stones, tops := p.own|p.foe, g.cells+g.bottom
	answers := rows &^ stones &^ g.landings(stones)
	// No cell is played above one on which the opponent wins. Taking one from the bottom
	// of a column borrows up to that cell, or else to the spare bit on top.
	stops := answers&foeThreats | tops
	played := g.cells &^ stones & (stops ^ (stops - g.bottom))
	ours, theirs := p.own|played&^answers, p.foe|played&answers
	if fours(ours, 1) != 0 {
		return game.WinIn(3)
	}
	lost := fours(theirs, 1)
	for _, stride := range [...]uint{g.across, g.rising, g.falling} {
		// A line of ours comes too late if one of theirs runs beneath it.
		lines := fours(theirs, stride)
		if fours(ours, stride)&((lines|tops)-g.bottom) != 0 {
			return game.WinIn(3)
		}
		lost |= lines
	}
	if lost != 0 {
		return -game.WinIn(bits.OnesCount64(played))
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
