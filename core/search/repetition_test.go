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
		want  entry
	}{
		{3, upperBound, 5, newEntry(3, 0, 4, upperBound, true, 2)},
		{-3, exact, 0, newEntry(0, 0, 4, upperBound, true, 2)},
		{3, lowerBound, -2, newEntry(0, 0, 4, lowerBound, true, 2)},
		{-3, exact, -5, newEntry(-3, 0, 4, lowerBound, true, 2)},
		{3, lowerBound, 1, newEntry(3, 0, 4, 0, true, 2)},
		{-3, upperBound, -2, newEntry(-3, 0, 4, 0, true, 2)},
	} {
		if got := newEntry(c.value, 0, 4, c.bound, true, 2).onAnyPath(c.alpha); got != c.want {
			t.Errorf("%+v: got %d with the bound %d", c, got.value(0), got.bound())
		}
	}
}
