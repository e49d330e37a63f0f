package konane

import "math/bits"

// hopAcross is the three cells that a hop along a row changes.
const hopAcross = 0b111

// rowHops is [hops] for one row of a large board.
type rowHops struct{ up, right, down, left uint32 }

func (g *LargeGame) hops(p *LargePosition, row int) rowHops {
	stones := p.rows[row]
	across := stones >> 1 & g.fits.across
	return rowHops{p.hopsUp(row), across &^ (stones >> 2), g.hopsDown(p, row), across &^ stones << 2}
}

func (p *LargePosition) hopsUp(row int) uint32 {
	if row < 2 {
		return 0
	}
	return p.rows[row-1] &^ p.rows[row-2]
}

func (g *LargeGame) hopsDown(p *LargePosition, row int) uint32 {
	return p.rows[row+1] &^ p.rows[row+2] & g.fits.down[row]
}

func (h rowHops) jumpers(stones uint32) uint32 { return stones & (h.up | h.right | h.down | h.left) }

// holedRows returns a bit for each row that has a hole.
func (g *LargeGame) holedRows(p *LargePosition) uint32 {
	var holed uint32
	for row := g.size.Height - 1; row >= 0; row-- {
		// Shift in a 1 if the row has a hole: the subtraction then borrows from the top bit.
		holed += holed + (p.rows[row]-g.columns)>>31
	}
	return holed
}

// nearHoles returns a bit for each row that a jump could start from: one with a
// hole, or two rows from one.
func (g *LargeGame) nearHoles(holed uint32) uint32 {
	return (holed | holed<<2 | holed>>2) & (1<<g.size.Height - 1)
}

// appendJumps appends the position after each jump, in the order of the rules.
func (g *LargeGame) appendJumps(dst []LargePosition, p *LargePosition) []LargePosition {
	// after appends a copy of before, with the opponent to move.
	after := func(before *LargePosition) *LargePosition {
		dst = append(dst, *before)
		child := &dst[len(dst)-1]
		child.colour = ^p.colour
		return child
	}
	for rows := g.nearHoles(g.holedRows(p)); rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros32(rows)
		h := g.hops(p, row)
		for origins := h.jumpers(p.rows[row]) & p.colourOf(row); origins != 0; origins &= origins - 1 {
			from := origins & -origins
			for at, child := row, p; from&p.hopsUp(at) != 0; at -= 2 {
				child = after(child)
				child.flipColumn(at-2, from)
			}
			for at, child := from, p; at&h.right != 0; at <<= 2 {
				child = after(child)
				child.rows[row] ^= at * hopAcross
			}
			for at, child := row, p; from&g.hopsDown(p, at) != 0; at += 2 {
				child = after(child)
				child.flipColumn(at, from)
			}
			for at, child := from, p; at&h.left != 0; at >>= 2 {
				child = after(child)
				child.rows[row] ^= at >> 2 * hopAcross
			}
		}
	}
	return dst
}

// flipColumn makes a hop in one column of the three rows from top.
func (p *LargePosition) flipColumn(top int, column uint32) {
	p.rows[top] ^= column
	p.rows[top+1] ^= column
	p.rows[top+2] ^= column
}

// countJumps counts the jumps of both sides by the method of [spans].
func (g *LargeGame) countJumps(p *LargePosition) (own, foe int) {
	for row, stones := range p.rows[:g.size.Height] {
		colour := p.colourOf(row)
		tally := func(jumps uint32) {
			own += bits.OnesCount32(jumps & colour)
			foe += bits.OnesCount32(jumps &^ colour)
		}
		open := stones >> 1 & g.fits.across
		for onward, far := open&^stones, stones; open != 0; open &= onward {
			onward, far = onward>>2, far>>2
			tally(open & (stones ^ far))
		}
		open = p.rows[row+1] & g.fits.down[row]
		for far := row + 2; open != 0; far += 2 {
			tally(open & (stones ^ p.rows[far]))
			open &= p.rows[far+1] &^ p.rows[far] & g.fits.down[far]
		}
	}
	return own, foe
}
