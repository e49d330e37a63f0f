package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// hops holds, for each direction, the cells from which a stone could hop: the
// next cell is occupied and the one behind it is empty.
type hops struct{ up, right, down, left uint64 }

func (f smallFits) hops(stones uint64) hops {
	across, along := stones>>1&f.across, stones>>8&f.down
	return hops{
		up:    along &^ stones << 16,
		right: across &^ (stones >> 2),
		down:  along &^ (stones >> 16),
		left:  across &^ stones << 2,
	}
}

// jumpers returns the stones of both sides that can jump.
func (h hops) jumpers(stones uint64) uint64 { return stones & (h.up | h.right | h.down | h.left) }

// inOrder returns the first hops of own as a set of 128 bits, in the order of
// the rules. One loop can then make all the moves, where a test for each stone
// and direction would defeat the branch predictor.
//
// Of the cells 2i and 2i+1, just one has own's colour. Bit 4i+d stands for its hop
// in direction d, where up, right, down and left are 0 to 3.
func (h hops) inOrder(own uint64) (low, high uint64) {
	const even, odd = 0x5555555555555555, 0xAAAAAAAAAAAAAAAA
	// Pack two directions into each pair of bits. Adding one to a pair sets its
	// upper bit if either was set, so it does not matter which cell has the stone.
	low = (own&h.up+even)&odd>>1 | (own&h.right+even)&odd
	high = (own&h.down+even)&odd>>1 | (own&h.left+even)&odd
	// Interleave the pairs of the two words, to bring the four bits of a cell together.
	low, high = exchange(low, high, 2, 0x3333333333333333)
	low, high = exchange(low, high, 4, 0x0F0F0F0F0F0F0F0F)
	low, high = exchange(low, high, 8, 0x00FF00FF00FF00FF)
	low, high = exchange(low, high, 16, 0x0000FFFF0000FFFF)
	return exchange(low, high, 32, 0x00000000FFFFFFFF)
}

// exchange swaps the masked bits of b with those that lie shift higher in a.
func exchange(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// hop is one hop from one cell.
type hop struct {
	changes uint64 // its three cells
	// ahead is the two cells past the landing, and victim is the nearer. The jump
	// can go on, by next, if stones&ahead == victim.
	ahead, victim uint64
	next          *hop
}

// hopTable holds the hops of one colour, by their bits in [hops.inOrder].
type hopTable [2][64]hop

func (t *hopTable) build(size game.Size, colour uint64) {
	entry := func(c game.Cell, d int) *hop {
		i := (smallSide*c.Row+c.Col)/2*4 + d
		return &t[i/64][i%64]
	}
	for _, c := range size.Cells() {
		for d, direction := range []game.Cell{up, right, down, left} {
			at := func(n int) uint64 { return smallBit(c.Step(direction, n)) }
			if at(0)&colour == 0 || !size.Contains(c.Step(direction, 2)) {
				continue
			}
			h := hop{changes: at(0) | at(1) | at(2), victim: ^uint64(0)} // no stones match this victim, so the jump ends
			if size.Contains(c.Step(direction, 4)) {
				h.ahead, h.victim, h.next = at(3)|at(4), at(3), entry(c.Step(direction, 2), d)
			}
			*entry(c, d) = h
		}
	}
}

// mostSmallJumps is above the 96 landings that a small board has room for,
// and a power of two so that a mask can stand in for a bounds check.
const mostSmallJumps = 128

// jumpsPortable writes the position after each jump to out, and returns their number. It is the
// portable twin of the vector code.
func (g *SmallGame) jumpsPortable(out *[mostSmallJumps]SmallPosition, p *SmallPosition) int {
	set, rest := g.fits.hops(p.stones).inOrder(p.stones & p.colour)
	table, before, next := &g.hops[p.colour&1], p.stones, ^p.colour
	_ = out[0] // has the compiler check for nil here, and not at every move
	n := 0
	for half := range table {
		for hops := &table[half]; set != 0; set &= set - 1 {
			for h, stones := &hops[bits.TrailingZeros64(set)], before; ; h = h.next {
				stones ^= h.changes
				out[n&(mostSmallJumps-1)] = SmallPosition{stones, next}
				n++
				if stones&h.ahead != h.victim {
					break
				}
			}
		}
		set = rest
	}
	return n
}

// countPortable is the portable twin of the vector code that counts the jumps of siblings.
func (f *smallFits) countPortable(siblings []SmallPosition) uint64 {
	if len(siblings) == 0 {
		return 0
	}
	// Every hop of a jump starts on the jumper's colour.
	n, fitsAcross, fitsDown := 0, f.across&siblings[0].colour, f.down&siblings[0].colour
	for i := range siblings {
		across, acrossLong := spans(siblings[i].stones, fitsAcross, 1)
		along, alongLong := spans(siblings[i].stones, fitsDown, smallSide)
		// Moving one of two sets to the cells of the other colour lets a single count take both.
		n += bits.OnesCount64(across<<1|along) + bits.OnesCount64(acrossLong<<1|alongLong)
	}
	return uint64(n)
}

// spans finds the jumps of both sides along one axis, step bits to a cell,
// without making them. A jump of k hops spans 2k+1 cells: a stone at one end,
// a hole at the other, and stones and holes by turns in between.
//
//	one hop     ? X ?        where exactly one ? is a stone
//	two hops    ? X . X ?
//
// That reads the same both ways, so one bit, at the low end, stands for the
// jump whichever way it goes, and the bit's colour is the jumper's.
//
// single holds the jumps of one hop, and long those of two and three. A span of
// two hops starts in the first four cells of a line and one of three in the first
// two, so the latter are moved four cells along, where the bits are free.
func spans(stones, fits uint64, step uint) (single, long uint64) {
	one := stones >> step & fits
	onward := one &^ stones
	two := one & (onward >> (2 * step))
	three := two & (onward >> (4 * step))
	return one & (stones ^ stones>>(2*step)),
		two&(stones^stones>>(4*step)) | three&(stones^stones>>(6*step))<<(4*step)
}
