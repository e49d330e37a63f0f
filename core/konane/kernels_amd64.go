//go:build !purego

package konane

import (
	"golang.org/x/sys/cpu"

	"github.com/plybench/plybench/core/game"
)

// smallLanes is how many small positions one AVX2 register holds.
const smallLanes = 4

func (f *smallFits) countJumps(positions []SmallPosition) uint64 {
	if n := len(positions) &^ (smallLanes - 1); cpu.X86.HasAVX2 && n > 0 {
		return smallCountAVX2(&positions[0], n, f) + f.countEach(positions[n:])
	}
	return f.countEach(positions)
}

func (e *smallMobility) EvaluateUntil(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	if n := len(siblings); cpu.X86.HasAVX2 && n >= smallLanes && n <= mostSmallJumps {
		return smallMobilityAVX2(&values[:n][0], &siblings[0], n, &e.fits, floor)
	}
	return e.evaluateEach(values, siblings, floor)
}

func (e *largeMobility) EvaluateUntil(values []game.Value, siblings []LargePosition, floor game.Value) int {
	if n := len(siblings); cpu.X86.HasAVX2 {
		return largeMobilityAVX2(&values[:n][0], &siblings[0], n, &e.game.fits, e.game.size.Height, floor)
	}
	return e.evaluateEach(values, siblings, floor)
}

// smallCountAVX2 counts the jumps of n positions, a positive multiple of four.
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
