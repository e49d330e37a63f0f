package konane

import (
	"fmt"
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// smallSide is the longest side of a board that a [SmallGame] can hold.
const smallSide = 8

// evenCells are the cells of a small board that have the colour of (0,0).
const evenCells uint64 = 0xAA55AA55AA55AA55

// SmallPosition is a position of a [SmallGame]. Cell (row, column) is bit
// 8*row+column whatever the size of the board, so every shift is a constant:
//
//	 0  1  2  3  4  5  6  7
//	 8  9 10 11 12 13 14 15
//	 :                    :
//	56 57 58 59 60 61 62 63
type SmallPosition struct {
	stones uint64
	colour uint64 // the cells that the mover's stones can stand on: evenCells or its inverse
}

// Stones returns the stones of the side to move and of its opponent.
func (p *SmallPosition) Stones() (own, foe uint64) {
	return p.stones & p.colour, p.stones &^ p.colour
}

// SmallGame is Konane on a board of up to 8x8.
type SmallGame struct {
	layout
	cells    uint64
	dark     uint64 // the colour that dark plays on
	fits     smallFits
	hops     [2]hopTable // for the odd cells and the even; indexed by colour&1
	patterns [2]patterns // likewise
}

// smallFits marks the cells from which two more lie to the right and below.
type smallFits struct{ across, down uint64 }

// NewSmall returns the game on the board of position, and that position.
func NewSmall(position string, rules Rules) (*SmallGame, SmallPosition, error) {
	l, board, err := newLayout(position, rules)
	if err != nil {
		return nil, SmallPosition{}, err
	}
	if max(board.Width, board.Height) > smallSide {
		return nil, SmallPosition{}, fmt.Errorf("a %s board needs a LargeGame", board.Size)
	}
	g := &SmallGame{layout: l, dark: evenCells}
	if !l.darkEven {
		g.dark = ^evenCells
	}
	p := SmallPosition{colour: g.dark}
	if board.Mover == game.Light {
		p.colour = ^g.dark
	}
	for _, c := range board.Cells() {
		g.cells |= smallBit(c)
		if board.At(c) != game.Empty {
			p.stones |= smallBit(c)
		}
		if board.Contains(c.Step(right, 2)) {
			g.fits.across |= smallBit(c)
		}
		if board.Contains(c.Step(down, 2)) {
			g.fits.down |= smallBit(c)
		}
	}
	g.hops[0].build(board.Size, ^evenCells)
	g.hops[1].build(board.Size, evenCells)
	g.patterns[0].build(board.Size, ^evenCells)
	g.patterns[1].build(board.Size, evenCells)
	return g, p, nil
}

func smallBit(c game.Cell) uint64 { return 1 << (smallSide*c.Row + c.Col) }

// Mover implements [game.Game].
func (g *SmallGame) Mover(p *SmallPosition) game.Side {
	if p.colour == g.dark {
		return game.Dark
	}
	return game.Light
}

// Alternates implements [game.Alternator].
func (*SmallGame) Alternates() bool { return true }

// Hash implements [game.Hasher].
func (*SmallGame) Hash(p *SmallPosition) uint64 { return game.Mix(p.stones) ^ p.colour }

// Hint implements [game.Hinter]. It favours moves that leave the opponent few
// stones to move, as their subtrees are the quickest to search.
func (g *SmallGame) Hint(hints []game.Hint, p *SmallPosition, children []SmallPosition) {
	hints = hints[:len(children)]
	for i, child := range children {
		replies := bits.OnesCount64(g.fits.hops(child.stones).jumpers(child.stones) & child.colour)
		hints[i] = game.Hint{Label: game.LabelOf(child.stones ^ p.stones), Bias: int16(-2 * replies)}
	}
}

// Outcome implements [game.Game].
func (g *SmallGame) Outcome(p *SmallPosition) game.Outcome {
	if g.nearlyFull(p) {
		if cells, ok := g.removable(p); ok {
			return lostUnless(len(cells) > 0)
		}
	}
	return lostUnless(g.fits.hops(p.stones).jumpers(p.stones)&p.colour != 0)
}

// Count implements [game.Counter].
func (g *SmallGame) Count(siblings []SmallPosition) uint64 {
	if len(siblings) == 0 || !g.nearlyFull(&siblings[0]) {
		return g.fits.countJumps(siblings)
	}
	var n uint64
	for i := range siblings {
		if cells, ok := g.removable(&siblings[i]); ok {
			n += uint64(len(cells))
		} else {
			n += g.fits.countJumps(siblings[i : i+1])
		}
	}
	return n
}

// nearlyFull reports whether there is at most one hole, so that a removal may be due.
func (g *SmallGame) nearlyFull(p *SmallPosition) bool {
	holes := g.cells &^ p.stones
	return holes&(holes-1) == 0
}

// removable returns the stones that the mover may remove, or false if the moves are jumps.
func (g *SmallGame) removable(p *SmallPosition) ([]game.Cell, bool) {
	holes := g.cells &^ p.stones
	at := bits.TrailingZeros64(holes)
	return g.removals.due(g.Mover(p), bits.OnesCount64(holes), game.Cell{Row: at / smallSide, Col: at % smallSide})
}

// Successors implements [game.Game].
func (g *SmallGame) Successors(dst []SmallPosition, p *SmallPosition) []SmallPosition {
	if g.nearlyFull(p) || cap(dst)-len(dst) < mostSmallJumps {
		return g.rareSuccessors(dst, p)
	}
	n := g.jumps((*[mostSmallJumps]SmallPosition)(dst[len(dst):cap(dst)]), p)
	return dst[:len(dst)+n]
}

// rareSuccessors is Successors for the opening, and for a dst that may have to grow.
// It is a function of its own so that the usual case stays short.
func (g *SmallGame) rareSuccessors(dst []SmallPosition, p *SmallPosition) []SmallPosition {
	if cells, ok := g.removable(p); ok {
		for _, c := range cells {
			dst = append(dst, SmallPosition{p.stones ^ smallBit(c), ^p.colour})
		}
		return dst
	}
	var out [mostSmallJumps]SmallPosition
	n := g.jumps(&out, p)
	return append(dst, out[:n]...)
}
