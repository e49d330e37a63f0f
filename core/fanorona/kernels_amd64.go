//go:build !purego

package fanorona

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// vectors says that the processor has what the kernels need.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasLZCNT

// probes is the geometry in the form that the kernel reads.
type probes struct {
	points         [64]pointProbe
	sweeps         [64][16]sweep
	one, two, trio [4]uint64 // by axis, as in captorsByAxis
	right          uint64    // the points that have another to their right
}

// pointProbe tests all 16 ways to capture from a point at once. For each it has the byte of a board
// that holds the nearest victim, and its bit there, and likewise for the landing.
type pointProbe struct{ victimByte, victimBit, landingByte, landingBit [16]uint8 }

// sweep holds what the kernel needs of a [capture], in the form that it reads.
type sweep struct {
	line, landing uint64
	down          uint64 // the top bit if the line leads to lower bits
	allowed       uint32 // as in capture
	to            uint32 // the offset of the landing's pointProbe, which is 4 times the index of its first sweep
}

func (t *probes) build(g *geometry) {
	t.right = g.axes[0].pair
	for i, a := range g.axes {
		t.one[i], t.two[i], t.trio[i] = uint64(a.shift), uint64(2*a.shift), a.trio
	}
	for at := range g.captures {
		probe := &t.points[at]
		for way, c := range g.captures[at] {
			if c.line == 0 {
				probe.victimByte[way], probe.victimBit[way] = 0x80, 1 // this reads as no stone
				continue
			}
			victim := bits.TrailingZeros64(c.nearest)
			probe.victimByte[way], probe.victimBit[way] = uint8(victim/8), 1<<(victim%8)
			probe.landingByte[way], probe.landingBit[way] = c.to/8, 1<<(c.to%8)
			t.sweeps[at][way] = sweep{c.line, c.landing, uint64(c.stride) >> 63 << 63, uint32(c.allowed), uint32(c.to) * 64}
		}
	}
}

func (g *Game) captors(own, foe uint64) uint64 {
	if vectors {
		return captorsAVX2(own, foe, &g.probes)
	}
	return g.captorsByAxis(own, foe)
}

// scan gives what scanByLength does.
func (g *Game) scan(p *Position, captors uint64, few int) scanned {
	if vectors {
		switch turns, fewest := scanAVX2(&source{p.own, p.foe, captors}, 1, &g.probes, few); {
		case fewest > 0:
			return scanned{turns, fewest}
		case turns > 0: // only the scan in order can tell whether the opponent has a move
			return g.scanInOrder(p, captors, few)
		}
	}
	return g.scanByLength(p, captors, few)
}

func (g *Game) countTurns(batch []source) int {
	if vectors && len(batch) > 0 {
		if turns, _ := scanAVX2(&batch[0], len(batch), &g.probes, -1); turns > 0 {
			return turns
		}
	}
	return g.countEach(batch)
}

// scanAVX2 follows the turns from n sources a capture at a time, breadth first, which needs no
// branch that depends on a capture. It stops after the first length of chain that leaves few stones.
//
// fewest is 0 unless the opponent can step to the right after every turn. Both results
// are 0 if the chains of one length outgrow its buffer.
//
//go:noescape
func scanAVX2(batch *source, n int, t *probes, few int) (turns, fewest int)

// captorsAVX2 takes the four axes at once.
//
//go:noescape
func captorsAVX2(own, foe uint64, t *probes) uint64
