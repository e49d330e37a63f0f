package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

const ringIndexBits = 9

// ring looks at the eight points at one distance from a stone all at once,
// where a test for each would be eight unpredictable branches. As with the
// magic bitboards of chess programs, a multiplication gathers their bits into
// a table index.
type ring struct {
	points     uint64 // around a stone on bit 0; those that would be negative wrap to the top bits
	multiplier uint64
	table      [1 << ringIndexBits]captures
}

// lookup takes a board rotated to put the stone on bit 0.
func (r *ring) lookup(board uint64) captures { return r.table[r.index(board)] }

func (r *ring) index(board uint64) uint64 {
	return board & r.points * r.multiplier >> (64 - ringIndexBits)
}

// build makes lookup return permits(d) for each direction d in which the point
// at the given distance is set.
func (r *ring) build(width, distance int, permits func(d int) captures) {
	var points [len(directions)]uint64
	for d, direction := range directions {
		points[d] = bits.RotateLeft64(1, distance*(direction.Row*width+direction.Col))
		r.points |= points[d]
	}
	// Try multipliers until one works.
	for seed, filled := uint64(1), false; !filled; seed++ {
		r.multiplier = game.Mix(seed)
		filled = r.fill(points, permits)
	}
}

// fill writes the table, and reports whether the multiplier gave every subset of
// points an entry of its own.
func (r *ring) fill(points [len(directions)]uint64, permits func(d int) captures) bool {
	var taken [len(r.table)]bool
	for subset := r.points; ; subset = (subset - 1) & r.points {
		i := r.index(subset)
		if taken[i] {
			return false
		}
		taken[i], r.table[i] = true, 0
		for d, point := range points {
			if subset&point != 0 {
				r.table[i] |= permits(d)
			}
		}
		if subset == 0 {
			return true
		}
	}
}
