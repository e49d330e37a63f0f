package pruning

import (
	"math"
	"testing"
)

func TestTheBestCaseIsKnuthAndMoores(t *testing.T) {
	if got := bestCase(3, 3); got != 1+3+5+11 {
		t.Error(got)
	}
	if got := Branching(1+3+9+27, 3); math.Abs(got-3) > 1e-9 {
		t.Error(got)
	}
}
