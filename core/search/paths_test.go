package search

import (
	"testing"

	"github.com/plybench/plybench/core/game"
)

func TestOnlyABoundThatADrawWouldKeepHoldsOnAnyPath(t *testing.T) {
	for _, c := range []struct {
		value game.Value
		bound bound
		alpha game.Value
		want  memo
	}{
		{3, atMost, 5, newMemo(3, 0, 4, atMost, true, 2)},
		{-3, exactly, 0, newMemo(0, 0, 4, atMost, true, 2)},
		{3, atLeast, -2, newMemo(0, 0, 4, atLeast, true, 2)},
		{-3, exactly, -5, newMemo(-3, 0, 4, atLeast, true, 2)},
		{3, atLeast, 1, newMemo(3, 0, 4, 0, true, 2)},
		{-3, atMost, -2, newMemo(-3, 0, 4, 0, true, 2)},
	} {
		if got := newMemo(c.value, 0, 4, c.bound, true, 2).onAnyPath(c.alpha); got != c.want {
			t.Errorf("%+v: got %d with the bound %d", c, got.value(0), got.bound())
		}
	}
}
