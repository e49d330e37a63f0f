package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// Knows implements [game.Specialized].
func (g *SmallGame) Knows(other game.Game[SmallPosition]) bool { return other == g }

// Knows implements [game.Specialized].
func (g *LargeGame) Knows(other game.Game[LargePosition]) bool { return other == g }

// mirroredHoles is the most empty cells for which a search is sure to gain by a key that is
// shared with the images of a position. They seldom meet once the board has opened up.
const mirroredHoles = 12

// An image of a position has the mover's cells moved with the stones. They may then be of
// the other colour, which changes nothing once the removals have been made.

// MirrorHash implements [game.Mirror].
func (g *SmallGame) MirrorHash(p *SmallPosition) uint64 {
	// Flipping an even side swaps the colours. So if there is one, the mover can be put on the even cells.
	stones, colour := p.stones, p.colour
	evenWidth, evenHeight := g.size.Width%2 == 0, g.size.Height%2 == 0
	if colour != evenCells && !g.nearlyFull(p) {
		if evenHeight {
			stones, colour = g.flipRows(stones), evenCells
		} else if evenWidth {
			stones, colour = g.flipColumns(stones), evenCells
		}
	}
	least := g.leastFlip(stones, evenWidth, evenHeight)
	if g.size.Width == g.size.Height {
		least = min(least, g.leastFlip(transpose(stones), evenWidth, evenHeight))
	}
	return game.Mix(least) ^ colour
}

// leastFlip returns the least of the flips of stones that keep each on its colour.
func (g *SmallGame) leastFlip(stones uint64, evenWidth, evenHeight bool) uint64 {
	least, mirrored := stones, g.flipColumns(stones)
	if !evenWidth {
		least = min(least, mirrored)
	}
	if !evenHeight {
		least = min(least, g.flipRows(stones))
	}
	if evenWidth == evenHeight {
		least = min(least, g.flipRows(mirrored))
	}
	return least
}

func (g *SmallGame) flipRows(stones uint64) uint64 {
	return bits.ReverseBytes64(stones) >> (smallSide * (smallSide - g.size.Height) & 63)
}

func (g *SmallGame) flipColumns(stones uint64) uint64 {
	stones = stones>>1&0x5555555555555555 | stones&0x5555555555555555<<1
	stones = stones>>2&0x3333333333333333 | stones&0x3333333333333333<<2
	stones = stones>>4&0x0F0F0F0F0F0F0F0F | stones&0x0F0F0F0F0F0F0F0F<<4
	return stones >> ((smallSide - g.size.Width) & 63)
}

// transpose swaps the rows and the columns: single cells across the diagonal, then blocks of 2x2 and of 4x4.
func transpose(stones uint64) uint64 {
	swap := func(shift uint, mask uint64) {
		differ := (stones ^ stones>>shift) & mask
		stones ^= differ ^ differ<<shift
	}
	swap(7, 0x00AA00AA00AA00AA)
	swap(14, 0x0000CCCC0000CCCC)
	swap(28, 0x00000000F0F0F0F0)
	return stones
}

// MirrorHash implements [game.Mirror]. The key of an image is a sum over its holes.
func (g *LargeGame) MirrorHash(p *LargePosition) uint64 {
	const flipRows, flipColumns, turn = 1, 2, 4
	holes, least := 0, ^uint64(0)
	for _, stones := range p.rows[:g.size.Height] {
		holes += bits.OnesCount32(g.columns &^ stones)
	}
	if holes > mirroredHoles {
		return g.Hash(p)
	}
	for image := range 2 * turn {
		// Flipping an even side swaps the colours, and flipping two swaps them back.
		rowsSwap := image&flipRows != 0 && g.size.Height%2 == 0
		columnsSwap := image&flipColumns != 0 && g.size.Width%2 == 0
		if rowsSwap != columnsSwap || image&turn != 0 && g.size.Width != g.size.Height {
			continue
		}
		key := game.Mix(uint64(p.colour))
		for row, stones := range p.rows[:g.size.Height] {
			for holes := g.columns &^ stones; holes != 0; holes &= holes - 1 {
				c := game.Cell{Row: row, Col: bits.TrailingZeros32(holes)}
				if image&flipRows != 0 {
					c.Row = g.size.Height - 1 - c.Row
				}
				if image&flipColumns != 0 {
					c.Col = g.size.Width - 1 - c.Col
				}
				if image&turn != 0 {
					c.Row, c.Col = c.Col, c.Row
				}
				key += game.Mix(uint64(1 + c.Row*game.MaxSide + c.Col))
			}
		}
		least = min(least, key)
	}
	return game.Mix(least)
}
