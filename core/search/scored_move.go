package search

import "github.com/plybench/plybench/core/game"

// scoredMove packs a child's value above its index, so that max picks the best child
// with no branch. The index is inverted, which makes the first among equals win.
type scoredMove int64

func newScoredMove(value game.Value, index int) scoredMove {
	return scoredMove(value)<<32 | scoredMove(^uint32(index))
}

func (m scoredMove) value() game.Value { return game.Value(m >> 32) }
func (m scoredMove) index() int        { return int(^uint32(m)) }
