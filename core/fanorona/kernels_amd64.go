//go:build !purego

package fanorona

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// vectors says that the processor has what the kernels need.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasLZCNT

// kernelTables is the geometry in the form that the kernel reads.
type kernelTables struct {
	points         [64]pointMasks
	captures       [64][16]kernelCapture
	one, two, trio [4]uint64 // by axis, as in captorsPortable
	right          uint64    // the points that have another to their right
}

// pointMasks tests all 16 ways to capture from a point at once. For each it has the byte of a board
// that holds the nearest victim, and its bit there, and likewise for the landing.
type pointMasks struct{ victimByte, victimBit, landingByte, landingBit [16]uint8 }

// kernelCapture holds what the kernel needs of a [capture], in the form that it reads.
type kernelCapture struct {
	line, landing uint64
	down          uint64 // the top bit if the line leads to lower bits
	allowed       uint32 // as in capture
	to            uint32 // the offset of the landing's pointMasks, which is 4 times the index of its first kernelCapture
}

func (t *kernelTables) build(g *geometry) {
	t.right = g.axes[0].pair
	for i, a := range g.axes {
		t.one[i], t.two[i], t.trio[i] = uint64(a.shift), uint64(2*a.shift), a.trio
	}
	for at := range g.captures {
		masks := &t.points[at]
		for way, c := range g.captures[at] {
			if c.line == 0 {
				masks.victimByte[way], masks.victimBit[way] = 0x80, 1 // this reads as no stone
				continue
			}
			victim := bits.TrailingZeros64(c.nearest)
			masks.victimByte[way], masks.victimBit[way] = uint8(victim/8), 1<<(victim%8)
			masks.landingByte[way], masks.landingBit[way] = c.to/8, 1<<(c.to%8)
			t.captures[at][way] = kernelCapture{c.line, c.landing, ^c.rises << 63, uint32(c.allowed), uint32(c.to) * 64}
		}
	}
}

func (g *Game) captors(own, foe uint64) uint64 {
	if vectors {
		return captorsAVX2(own, foe, &g.tables)
	}
	return g.captorsPortable(own, foe)
}

// scan gives what scanByLength does.
func (g *Game) scan(p *Position, captors uint64, few int) scanned {
	if vectors {
		switch turns, fewest := scanAVX2(&source{p.own, p.foe, captors}, 1, &g.tables, few); {
		case fewest > 0:
			return scanned{turns, fewest}
		case turns > 0: // only the scan in order can tell whether the opponent has a move
			return g.scanInOrder(p, captors, few, nil)
		}
	}
	return g.scanByLength(p, captors, few)
}

func (g *Game) countTurns(batch []source) int {
	if vectors && len(batch) > 0 {
		if turns, _ := scanAVX2(&batch[0], len(batch), &g.tables, -1); turns > 0 {
			return turns
		}
	}
	return g.countPortable(batch)
}

// scanAVX2 follows the turns from n sources a capture at a time, breadth first, which needs no
// branch that depends on a capture. It stops after the first length of chain that leaves few stones.
//
// fewest is 0 unless the opponent can step to the right after every turn. Both results
// are 0 if the chains of one length outgrow its buffer.
//
//go:noescape
func scanAVX2(batch *source, n int, t *kernelTables, few int) (turns, fewest int)

// captorsAVX2 takes the four axes at once.
//
//go:noescape
func captorsAVX2(own, foe uint64, t *kernelTables) uint64
