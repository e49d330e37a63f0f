package elo

import (
	"math"
	"slices"
	"testing"
)

func TestElo(t *testing.T) {
	if elo, low, high := Rate(slices.Repeat([]float64{1, 0.5}, 100), 200); math.Abs(elo-190.8) > 0.1 || math.Abs(low-155) > 5 || math.Abs(high-223) > 5 {
		t.Errorf("75%% over 200 pairs is %g, from %g to %g", elo, low, high)
	}
	for _, pairs := range []int{1, 10, 1000} {
		elo, low, high := Rate(slices.Repeat([]float64{1}, pairs), pairs)
		if math.IsInf(high, 0) || !(low < elo && elo < high) || (low > 0) != (pairs > 1) {
			t.Errorf("a clean sweep of %d pairs is %g, from %g to %g", pairs, elo, low, high)
		}
	}
}
