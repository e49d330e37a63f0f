package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// directions are the eight ways to step. The last four lead to higher bits, and
// direction 7-d is the opposite of d.
var directions = [8]game.Cell{
	{Row: -1, Col: -1}, {Row: -1}, {Row: -1, Col: 1}, {Col: -1},
	{Col: 1}, {Row: 1, Col: -1}, {Row: 1}, {Row: 1, Col: 1},
}

// captures is a set of the ways in which one stone can capture. Bit d is
// approach in direction d, and bit 8+d is withdrawal in direction d.
type captures uint16

const withdrawal = 8

// capture is one way to capture from one point.
type capture struct {
	line    uint64       // the points whose run of enemies is taken
	nearest uint64       // the first of them
	rises   uint64       // all ones if they lead to higher bits
	landing uint64       // the point stepped to
	onward  *[16]capture // the captures from there
	allowed captures     // those of them that the board and the rules permit
	to      uint8        // the index of landing
}

// survivors returns foe without the run that c takes. That ends at the first gap in the line: the
// lowest if it leads to higher bits, and else the highest. Finding both spares a branch.
func (c *capture) survivors(foe uint64) uint64 {
	gaps := c.line &^ foe
	below, above := (gaps-1)&^gaps, ^uint64(0)<<(bits.Len64(gaps)&63)
	return foe &^ (c.line & (below&c.rises | above&^c.rises))
}

// axis is a pair of opposite directions, for stepping all stones at once.
type axis struct {
	shift uint   // bits from a point to the next
	pair  uint64 // the points from which the line goes on for at least one more
	trio  uint64 // those from which it goes on for at least two
}

// geometry is the lines of a board, in the forms that move generation needs.
type geometry struct {
	size     game.Size
	axes     [4]axis
	joined   [64]uint64   // the neighbours of each point
	possible [64]captures // the captures that stay on the board
	captures [64][16]capture
	// A capture needs room to step, and an enemy two points ahead (approach) or one
	// behind (withdrawal). Each ring gives the captures that meet one of these needs.
	roomAhead, foeAhead, foeBehind ring
}

func (g *geometry) build(size game.Size, sameDirection bool) {
	g.size = size
	for at, c := range size.Cells() {
		for d, direction := range directions {
			ahead, behind := g.line(c, direction), g.line(c, directions[7-d])
			if ahead == 0 {
				continue
			}
			to := g.point(c.Step(direction, 1))
			beyond := ahead &^ (1 << to)
			g.joined[at] |= 1 << to
			stride := int(to) - at
			g.addCapture(at, d, to, beyond, int(to), stride)
			g.addCapture(at, withdrawal+d, to, behind, at, -stride)
			if d >= 4 {
				a := &g.axes[d-4]
				a.shift = uint(stride)
				a.pair |= 1 << at
				a.trio |= min(beyond, 1) << at
			}
		}
	}
	for at := range g.captures {
		for way := range g.captures[at] {
			c := &g.captures[at][way]
			c.allowed = g.possible[c.to]
			if !sameDirection {
				c.allowed &^= bothWays(way % withdrawal)
			}
		}
	}
	g.roomAhead.build(size.Width, 1, bothWays)
	g.foeAhead.build(size.Width, 2, func(d int) captures { return 1 << d })
	g.foeBehind.build(size.Width, -1, func(d int) captures { return 1 << (withdrawal + d) })
}

func bothWays(d int) captures { return 1<<d | 1<<(withdrawal+d) }

// addCapture records the capture by which a stone steps from point at to point to,
// and takes the run of enemies along line. The first point of line is before+stride.
func (g *geometry) addCapture(at, way int, to uint8, line uint64, before, stride int) {
	if line == 0 {
		return
	}
	g.possible[at] |= 1 << way
	g.captures[at][way] = capture{
		line: line, nearest: 1 << (before + stride), rises: uint64(-stride >> 63),
		to: to, landing: 1 << to, onward: &g.captures[to],
	}
}

// line returns the points from c to the edge along direction, without c. Only
// the strong points, whose row and column add up to an even number, have diagonals.
func (g *geometry) line(c, direction game.Cell) uint64 {
	if direction.Row != 0 && direction.Col != 0 && !c.Even() {
		return 0
	}
	var points uint64
	for c = c.Step(direction, 1); g.size.Contains(c); c = c.Step(direction, 1) {
		points |= 1 << g.point(c)
	}
	return points
}

func (g *geometry) point(c game.Cell) uint8 { return uint8(c.Row*g.size.Width + c.Col) }

func (g *geometry) cell(point uint8) game.Cell {
	return game.Cell{Row: int(point) / g.size.Width, Col: int(point) % g.size.Width}
}

// beside returns the points that are joined to any of points.
func (g *geometry) beside(points uint64) uint64 {
	var reach uint64
	for i := range g.axes {
		a := &g.axes[i]
		reach |= (points&a.pair)<<(a.shift&63) | points>>(a.shift&63)&a.pair
	}
	return reach
}

// captorsPortable returns the stones of own that can capture one of foe. It is the portable twin of the vector code.
func (g *geometry) captorsPortable(own, foe uint64) uint64 {
	empty, a := ^(own | foe), &g.axes
	// This is written out, as the compiler unrolls no loop. A row has at most 21 points, so a shift is below 32.
	return own & (a[0].captors(empty, foe, 1) | a[1].captors(empty, foe, a[1].shift&31) |
		a[2].captors(empty, foe, a[2].shift&31) | a[3].captors(empty, foe, a[3].shift&31))
}

// captors returns the points from which a stone could capture along a, given its shift.
//
// Of three points in a line, a stone S captures an enemy F by way of an empty
// point in the patterns S.F and F.S (approach), and FS. and .SF (withdrawal).
// The shifts test each pattern at its first point, and move the result to S.
func (a *axis) captors(empty, foe uint64, one uint) uint64 {
	two := 2 * one
	emptyMiddle, foeLast := empty>>one&a.trio, foe>>two
	return emptyMiddle&foeLast | (emptyMiddle&foe)<<two | ((foe&(empty>>two)|empty&foeLast)&a.trio)<<one
}

// capturesAround returns the captures of a stone on point at that may not enter
// blocked. They may lead off the board: the caller masks them.
func (g *geometry) capturesAround(at uint8, blocked, foe uint64) captures {
	room := bits.RotateLeft64(^(blocked | foe), -int(at))
	foe = bits.RotateLeft64(foe, -int(at))
	return g.roomAhead.lookup(room) & (g.foeAhead.lookup(foe) | g.foeBehind.lookup(foe))
}
