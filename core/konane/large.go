package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// rowWords is a word for each row of the tallest board, and then enough zero
// words for vector code to read eight rows at a time past its end.
type rowWords [game.MaxSide + 9]uint32

// evenColumns are the cells of row 0 that have the colour of (0,0).
const evenColumns uint32 = 0x55555555

// LargePosition is a position of a [LargeGame]. Cell (row, column) is bit
// column of word row.
type LargePosition struct {
	rows   rowWords
	colour uint32 // the columns of the mover's cells in even rows; in odd rows it has the others
}

// Row returns one row's stones of the side to move and of its opponent, with
// column 0 in the lowest bit.
func (p *LargePosition) Row(row int) (own, foe uint32) {
	return p.rows[row] & p.colourOf(row), p.rows[row] &^ p.colourOf(row)
}

// colourOf returns the mover's cells in a row: colour, inverted if the row is odd.
func (p *LargePosition) colourOf(row int) uint32 { return p.colour ^ -uint32(row&1) }

// LargeGame is Konane on a board of any size.
type LargeGame struct {
	layout
	columns uint32
	dark    uint32 // the colour that dark plays on
	fits    largeFits
}

// largeFits marks the cells from which two more lie to the right and below.
type largeFits struct {
	down   rowWords
	across uint32
}

// NewLarge returns the game on the board of position, and that position.
func NewLarge(position string, rules Rules) (*LargeGame, LargePosition, error) {
	l, board, err := newLayout(position, rules)
	if err != nil {
		return nil, LargePosition{}, err
	}
	g := &LargeGame{layout: l, columns: 1<<board.Width - 1, dark: evenColumns}
	g.fits.across = g.columns >> 2
	for row := range board.Height - 2 {
		g.fits.down[row] = g.columns
	}
	if !l.darkEven {
		g.dark = ^evenColumns
	}
	p := LargePosition{colour: g.dark}
	if board.Mover == game.Light {
		p.colour = ^g.dark
	}
	for _, c := range board.Cells() {
		if board.At(c) != game.Empty {
			p.rows[c.Row] |= 1 << c.Col
		}
	}
	return g, p, nil
}

// Mover implements [game.Game].
func (g *LargeGame) Mover(p *LargePosition) game.Side {
	if p.colour == g.dark {
		return game.Dark
	}
	return game.Light
}

// Alternates implements [game.Alternator].
func (*LargeGame) Alternates() bool { return true }

// Hash implements [game.Hasher].
func (g *LargeGame) Hash(p *LargePosition) uint64 {
	hash := game.Mix(uint64(p.colour))
	for row := 0; row < g.size.Height; row += 2 {
		hash = game.Mix(hash ^ uint64(p.rows[row]) ^ uint64(p.rows[row+1])<<32)
	}
	return hash
}

// Hint implements [game.Hinter]. It labels a move by the cells that it changes.
func (g *LargeGame) Hint(hints []game.Hint, p *LargePosition, children []LargePosition) {
	for i := range children {
		row := 0
		for row < g.size.Height-1 && children[i].rows[row] == p.rows[row] {
			row++
		}
		hints[i] = game.Hint{Label: game.LabelOf(uint64(children[i].rows[row]^p.rows[row])<<8 | uint64(row))}
	}
}

// Outcome implements [game.Game].
func (g *LargeGame) Outcome(p *LargePosition) game.Outcome {
	if cells, ok := g.removable(p); ok {
		return lostUnless(len(cells) > 0)
	}
	for row := range g.size.Height {
		if g.hops(p, row).jumpers(p.rows[row])&p.colourOf(row) != 0 {
			return game.Ongoing
		}
	}
	return game.Loss
}

// Count implements [game.Counter].
func (g *LargeGame) Count(siblings []LargePosition) uint64 {
	n := 0
	for i := range siblings {
		if cells, ok := g.removable(&siblings[i]); ok {
			n += len(cells)
		} else {
			own, _ := g.countJumps(&siblings[i])
			n += own
		}
	}
	return uint64(n)
}

// removable returns the stones that the mover may remove, or false if the moves are jumps.
func (g *LargeGame) removable(p *LargePosition) ([]game.Cell, bool) {
	holes, hole := 0, game.Cell{}
	for row, stones := range p.rows[:g.size.Height] {
		if empty := g.columns &^ stones; empty != 0 {
			holes += bits.OnesCount32(empty)
			if holes > 1 {
				return nil, false
			}
			hole = game.Cell{Row: row, Col: bits.TrailingZeros32(empty)}
		}
	}
	return g.removals.due(g.Mover(p), holes, hole)
}

// Successors implements [game.Game].
func (g *LargeGame) Successors(dst []LargePosition, p *LargePosition) []LargePosition {
	cells, ok := g.removable(p)
	if !ok {
		return g.appendJumps(dst, p)
	}
	for _, c := range cells {
		dst = append(dst, *p)
		child := &dst[len(dst)-1]
		child.rows[c.Row] ^= 1 << c.Col
		child.colour = ^p.colour
	}
	return dst
}
