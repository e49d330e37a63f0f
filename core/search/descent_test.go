package search

import (
	"math"
	"testing"
	"time"

	"github.com/plybench/plybench/core/konane"
)

// With no subtree counted as small and no lack of time, only the cap on a ply's sites makes it a sample.
func TestOpenedSitesStandForTheRest(t *testing.T) {
	const depth = 11
	g, p, _ := konane.NewSmall("BWBWBW/WBWBWB/BW..BW/WBWBWB/BWBWBW/WBWBWB b", konane.Rules{})
	evaluator, _ := g.Evaluator("mobility")
	path := []konane.SmallPosition{p}
	want, _ := Tally(t.Context(), AlphaBetaTree, g, evaluator, path, depth, 0)
	s, err := newDescent(t.Context(), g, evaluator, path, depth, Survey{Spend: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	s.small = 0
	e, _ := s.sample(time.Now().Add(time.Hour))
	if e.Spread == 0 || e.Spread > 0.03 || math.Abs(math.Log(e.Nodes/want.Nodes)) > 4*e.Spread {
		t.Errorf("got %+v, want %+v", e, want)
	}
}
