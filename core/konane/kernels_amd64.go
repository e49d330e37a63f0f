//go:build !purego

package konane

import (
	"golang.org/x/sys/cpu"

	"github.com/plybench/plybench/core/game"
)

// smallLanes is how many small positions one AVX2 register holds.
const smallLanes = 4

// vectors says that the processor has what the kernels need.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

func (g *SmallGame) jumps(out *[mostSmallJumps]SmallPosition, p *SmallPosition) int {
	if vectors {
		return smallJumpsAVX2(out, p, &g.patterns[p.colour&1])
	}
	return g.jumpsPortable(out, p)
}

func (f *smallFits) countJumps(positions []SmallPosition) uint64 {
	if vectors && len(positions) > 0 {
		return smallCountAVX2(&positions[0], len(positions), f)
	}
	return f.countPortable(positions)
}

// BestLeaf implements [game.Frontier].
func (e *smallMobility) BestLeaf(p *SmallPosition, enough game.Value, _ bool) (best game.Value, scored, successors int) {
	switch {
	case e.game.nearlyFull(p):
		return 0, 0, 0
	case vectors:
		return smallBestLeafAVX2(p, &e.game.patterns[p.colour&1], &e.fits, enough)
	}
	return e.bestLeafPortable(p, enough)
}

// BestLeaf implements [game.Frontier].
func (e *lookupMobility) BestLeaf(p *LargePosition, enough game.Value, _ bool) (best game.Value, scored, successors int) {
	if vectors {
		return lookupBestLeafAVX2(p, e.game, e.game.size.Height, &e.colours[p.colour&1], enough)
	}
	return e.bestLeafPortable(p, enough)
}

func (e *smallMobility) EvaluateUntil(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	if n := len(siblings); vectors && n >= smallLanes && n <= mostSmallJumps {
		return smallMobilityAVX2(&values[:n][0], &siblings[0], n, &e.fits, floor)
	}
	return e.evaluatePortable(values, siblings, floor)
}

func (e *largeMobility) EvaluateUntil(values []game.Value, siblings []LargePosition, floor game.Value) int {
	if n := len(siblings); vectors {
		return largeMobilityAVX2(&values[:n][0], &siblings[0], n, &e.game.fits, e.game.size.Height, floor)
	}
	return e.evaluatePortable(values, siblings, floor)
}

// smallJumpsAVX2 writes the position after each jump, and up to three more that mean nothing.
//
//go:noescape
func smallJumpsAVX2(out *[mostSmallJumps]SmallPosition, p *SmallPosition, jumps *patterns) int

// smallBestLeafAVX2 makes and scores the positions after the jumps of p, four at a time.
//
//go:noescape
func smallBestLeafAVX2(p *SmallPosition, jumps *patterns, fits *smallFits, enough game.Value) (best game.Value, scored, successors int)

// smallCountAVX2 counts the jumps of one position or more.
//
//go:noescape
func smallCountAVX2(positions *SmallPosition, n int, fits *smallFits) uint64

// smallMobilityAVX2 scores from 4 to 256 positions, four at a time.
//
//go:noescape
func smallMobilityAVX2(values *game.Value, positions *SmallPosition, n int, fits *smallFits, floor game.Value) int

// largeMobilityAVX2 scores one position or more, eight rows at a time.
//
//go:noescape
func largeMobilityAVX2(values *game.Value, positions *LargePosition, n int, fits *largeFits, height int, floor game.Value) int

// lookupBestLeafAVX2 finds the jumps of p eight rows at a time, and scores each by the lines that it changes.
//
//go:noescape
func lookupBestLeafAVX2(p *LargePosition, board *LargeGame, height int, t *colourLines, enough game.Value) (best game.Value, scored, successors int)
