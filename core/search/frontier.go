package search

import (
	"math"

	"github.com/plybench/plybench/core/game"
)

// bestLeaf is the loop over the children of a node one ply above the cutoff,
// where a search spends most of its time. It visits leaves in order until one
// is worth beta to the parent's mover, and returns the best value among them.
func (w *walker[P]) bestLeaf(parent *P, leaves []P, beta game.Value) game.Value {
	if w.batch != nil {
		// Vector code may score a few leaves past a cut. Their values are
		// never read, and they are not counted.
		values := w.scratch(len(leaves))
		at := w.batch.EvaluateUntil(values, leaves, -beta)
		// Unscored is below every value, so the batch stops at any leaf that it
		// cannot score. Then the leaves are taken one by one instead.
		if best := -values[at]; best != -game.Unscored {
			visited := len(leaves)
			if best >= beta {
				visited = at + 1
			}
			w.Nodes += uint64(visited)
			w.guesses++
			w.lines.only(w.ply-1, at)
			return best
		}
	}
	return w.bestLeafOneByOne(parent, leaves, beta)
}

func (w *walker[P]) bestLeafOneByOne(parent *P, leaves []P, beta game.Value) game.Value {
	best := ranked(math.MinInt64)
	for i := 0; i < len(leaves) && best.value() < beta; i++ {
		w.Nodes++
		value := w.leafValue(&leaves[i])
		if w.turnPasses(parent, &leaves[i]) {
			value = -value
		}
		best = max(best, rank(value, i))
	}
	w.lines.only(w.ply-1, best.index())
	return best.value()
}

// scratch returns room for n values, good until the next call.
func (w *walker[P]) scratch(n int) []game.Value {
	if n > len(w.values) {
		w.values = make([]game.Value, 2*n)
	}
	return w.values[:n]
}

// ranked packs a child's value above its index, so that max picks the best child
// with no branch. The index is inverted, which makes the first among equals win.
type ranked int64

func rank(value game.Value, index int) ranked { return ranked(value)<<32 | ranked(^uint32(index)) }

func (r ranked) value() game.Value { return game.Value(r >> 32) }
func (r ranked) index() int        { return int(^uint32(r)) }
