package connect4

import (
	"fmt"

	"github.com/plybench/plybench/core/game"
)

const (
	// maxWidth keeps the name of a column to one digit.
	maxWidth = 9
	wordBits = 64
	// lineLength is how many stones in a line win.
	lineLength = 4
)

func checkSize(size game.Size) error {
	if min(size.Width, size.Height) < 1 || size.Width > maxWidth || size.Height >= wordBits/size.Width {
		return fmt.Errorf("size %s does not suit Connect Four, which needs 1 to %d columns, at least one row, and WIDTH x (HEIGHT+1) of at most %d",
			size, maxWidth, wordBits)
	}
	return nil
}

// geometry is a board, in the bit layout of [Position].
type geometry struct {
	size   game.Size
	cells  uint64
	bottom uint64 // the lowest cell of each column
	// The bits from a cell to the next along a row and along each diagonal.
	across, rising, falling uint
	fromEdge                [wordBits]uint8     // by cell, the columns between it and the nearer side
	columnOf                [wordBits]uint64    // by cell, those of its column
	lines                   [wordBits + 1]uint8 // by cell, the lines of four through it; the last entry is for no cell
	oddFromTop              uint64              // the top row, and every second one below
}

func newGeometry(size game.Size) geometry {
	column := uint(size.Height + 1)
	g := geometry{size: size, across: column, rising: column + 1, falling: column - 1}
	if size.Width < lineLength {
		// Only columns can hold a line, and the other strides may be too long
		// to shift by. Looking up the columns again does no harm.
		g.across, g.rising, g.falling = 1, 1, 1
	}
	for _, c := range size.Cells() {
		g.cells |= g.bit(c)
		g.fromEdge[g.index(c)] = uint8(min(c.Col, size.Width-1-c.Col))
		g.columnOf[g.index(c)] = (1<<size.Height - 1) << (c.Col * (size.Height + 1))
		for _, direction := range []game.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: -1, Col: 1}} {
			for n := 0; n < lineLength && size.Contains(c.Step(direction, lineLength-1)); n++ {
				g.lines[g.index(c.Step(direction, n))]++
			}
		}
		if c.Row%2 == 0 {
			g.oddFromTop |= g.bit(c)
		}
		if c.Row == size.Height-1 {
			g.bottom |= g.bit(c)
		}
	}
	return g
}

func (g *geometry) index(c game.Cell) int  { return c.Col*(g.size.Height+1) + g.size.Height - 1 - c.Row }
func (g *geometry) bit(c game.Cell) uint64 { return 1 << g.index(c) }

// column returns the column, from 0, of the bit with the given index.
func (g *geometry) column(index int) int { return index / (g.size.Height + 1) }

// landings returns the lowest empty cell of each column that is not full. Adding
// one at the bottom of a column carries up through its stones to that cell.
func (g *geometry) landings(stones uint64) uint64 { return (stones + g.bottom) & g.cells }

// hasFour reports whether four of stones are in a line.
func (g *geometry) hasFour(stones uint64) bool {
	return fours(stones, 1)|fours(stones, g.across)|fours(stones, g.rising)|fours(stones, g.falling) != 0
}

// fours returns the first cell of each line of four stones that lie stride bits
// apart. Masking a shift with 63 spares the compiler a test of its size.
func fours(stones uint64, stride uint) uint64 {
	pairs := stones & (stones >> (stride & 63))
	return pairs & (pairs >> (2 * stride & 63))
}

// completions returns the cells that make four in a line with three of stones,
// whatever stands on them. In a column only the cell above the three counts, as
// no stone can go under another.
func (g *geometry) completions(stones uint64) uint64 {
	above := stones << 1 & (stones << 2) & (stones << 3)
	return (above | gaps(stones, g.across) | gaps(stones, g.rising) | gaps(stones, g.falling)) & g.cells
}

// gaps returns the cells, marked ?, in the patterns XXX?, XX?X, X?XX and ?XXX of
// stones that lie stride bits apart.
func gaps(stones uint64, stride uint) uint64 {
	stride &= 63
	before, after := stones<<stride, stones>>stride
	twoBefore, twoAfter := before&(before<<stride), after&(after>>stride)
	return twoBefore&(twoBefore<<stride|after) | twoAfter&(twoAfter>>stride|before)
}

// inLines returns those of cells that are in a line of four of them.
func (g *geometry) inLines(cells uint64) uint64 {
	return spread(fours(cells, 1), 1) | spread(fours(cells, g.across), g.across) |
		spread(fours(cells, g.rising), g.rising) | spread(fours(cells, g.falling), g.falling)
}

// spread returns all four cells of the lines that [fours] has found.
func spread(firsts uint64, stride uint) uint64 {
	pairs := firsts | firsts<<(stride&63)
	return pairs | pairs<<(2*stride&63)
}
