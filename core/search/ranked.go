package search

import "github.com/plybench/plybench/core/game"

// ranked packs a child's value above its index, so that max picks the best child
// with no branch. The index is inverted, which makes the first among equals win.
type ranked int64

func rank(value game.Value, index int) ranked { return ranked(value)<<32 | ranked(^uint32(index)) }

func (r ranked) value() game.Value { return game.Value(r >> 32) }
func (r ranked) index() int        { return int(^uint32(r)) }
