package check

import (
	"cmp"
	"context"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/internal/clock"
)

// Tally is our own count of the leaves at a depth.
type Tally struct {
	Depth   int      `json:"depth"`
	Leaves  uint64   `json:"leaves"`
	Seconds float64  `json:"seconds"`
	Divide  []Branch `json:"divide,omitempty"`
}

// Branch is the leaves below one first move.
type Branch struct {
	Move   string `json:"move"`
	Leaves uint64 `json:"leaves"`
}

// Count counts the leaves below a position and, with divide, below each of its moves.
func Count(ctx context.Context, state catalog.State, depth, threads int, divide bool) (t Tally, err error) {
	elapsed := clock.Stopwatch()
	t.Depth = depth
	if !divide || depth == 0 {
		t.Leaves, err = state.Perft(ctx, depth, threads)
	} else {
		for i, move := range state.Moves() {
			leaves, err := state.After(i).Perft(ctx, depth-1, threads)
			if err := cmp.Or(err, ctx.Err()); err != nil { // a shallow count does not look at ctx itself
				return t, err
			}
			t.Leaves += leaves
			t.Divide = append(t.Divide, Branch{move, leaves})
		}
	}
	t.Seconds = elapsed().Seconds()
	return t, err
}
