package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// lines holds the rows of a board, and from firstColumn on its columns.
type lines [2 * firstColumn]line

const firstColumn = 32

// flip returns what flipping cells would do to the jumps of line i.
func (l *lines) flip(i uint8, cells line) jumpCounts {
	stones := l[i%uint8(len(l))]
	return (stones ^ cells).jumps() - stones.jumps()
}

// lineHop is a [hop] as the lines see it.
type lineHop struct {
	along          uint8 // the line that it follows
	from, over, to uint8 // the lines that it crosses
	crossed        line  // its cell in each of those
	changes        line  // its three cells in the line that it follows
	ahead, victim  line  // as in hop
	next           *lineHop
}

// colourLines is a board as one colour sees it.
type colourLines struct {
	full lines
	// hops is by row, and then by the bit of [rowHops.inOrder].
	hops [maxLookupSide][2 * maxLookupSide]lineHop
}

func (t *colourLines) build(size game.Size, offset int) {
	for i := range firstColumn {
		t.full[i], t.full[firstColumn+i] = fullLine(size.Width, i+offset), fullLine(size.Height, i+offset)
	}
	entry := func(c game.Cell, d int) *lineHop { return &t.hops[c.Row][c.Col/2*4+d] }
	for _, c := range size.Cells() {
		for d, direction := range []game.Cell{up, right, down, left} {
			if (c.Row+c.Col+offset)%2 != 0 || !size.Contains(c.Step(direction, 2)) {
				continue
			}
			along, crossing := uint8(c.Row), func(n int) uint8 { return uint8(firstColumn + c.Step(direction, n).Col) }
			if direction.Col == 0 {
				along, crossing = uint8(firstColumn+c.Col), func(n int) uint8 { return uint8(c.Step(direction, n).Row) }
			}
			at := func(n int) line { return 1 << (crossing(n) % firstColumn) }
			h := lineHop{
				along: along, from: crossing(0), over: crossing(1), to: crossing(2),
				crossed: 1 << (along % firstColumn), changes: at(0) | at(1) | at(2), victim: ^line(0),
			}
			if size.Contains(c.Step(direction, 4)) {
				h.ahead, h.victim, h.next = at(3)|at(4), at(3), entry(c.Step(direction, 2), d)
			}
			*entry(c, d) = h
		}
	}
}

// lookupMobility is "mobility" on a board whose lines are in a lookup table.
type lookupMobility struct {
	largeMobility
	colours [2]colourLines // indexed by colour&1
}

func newLookupMobility(plain largeMobility) *lookupMobility {
	e, size := &lookupMobility{largeMobility: plain}, plain.game.size
	fillLineTable(size.Width)
	fillLineTable(size.Height)
	e.colours[0].build(size, 1)
	e.colours[1].build(size, 0)
	return e
}

// loadLines takes the holes of p out of full lines, and counts the jumps. It reports false if a removal may be due.
func (g *LargeGame) loadLines(l *lines, p *LargePosition, holedRows uint32) (counts jumpCounts, ok bool) {
	var holedColumns uint32
	for rows := holedRows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros32(rows) % firstColumn
		holes := g.columns &^ p.rows[row]
		holedColumns |= holes
		l[row] ^= line(holes)
		counts += l[row].jumps()
		for ; holes != 0; holes &= holes - 1 {
			l[firstColumn+bits.TrailingZeros32(holes)%firstColumn] ^= line(rows & -rows)
		}
	}
	for columns := holedColumns; columns != 0; columns &= columns - 1 {
		counts += l[firstColumn+bits.TrailingZeros32(columns)%firstColumn].jumps()
	}
	return counts, holedRows&(holedRows-1)|holedColumns&(holedColumns-1) != 0
}

// bestLeafPortable is the portable twin of the vector code.
func (e *lookupMobility) bestLeafPortable(p *LargePosition, enough game.Value) (best game.Value, scored, successors int) {
	g, t := e.game, &e.colours[p.colour&1]
	l, holedRows := t.full, g.holedRows(p)
	before, ok := g.loadLines(&l, p, holedRows)
	if !ok {
		return 0, 0, 0
	}
	best = -game.Infinity
	for rows := g.nearHoles(holedRows); rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros32(rows)
		for set := g.hops(p, row).inOrder(p.rows[row] & p.colourOf(row)); set != 0; set &= set - 1 {
			h := &t.hops[row][bits.TrailingZeros64(set)]
			stones := l[h.along%uint8(len(l))]
			for passed := before - stones.jumps() + l.flip(h.from, h.crossed); ; h = h.next {
				stones ^= h.changes
				passed += l.flip(h.over, h.crossed)
				after := passed + l.flip(h.to, h.crossed) + stones.jumps()
				if after.foe() == 0 {
					return 0, 0, 0
				}
				scored++
				best = max(best, game.Value(after.own()-after.foe()))
				if best >= enough {
					return best, scored, before.own()
				}
				if stones&h.ahead != h.victim {
					break
				}
			}
		}
	}
	return best, scored, scored
}

// inOrder is [hops.inOrder] for one row.
func (h rowHops) inOrder(own uint32) uint64 {
	low, _ := hops{uint64(h.up), uint64(h.right), uint64(h.down), uint64(h.left)}.inOrder(uint64(own))
	return low
}
