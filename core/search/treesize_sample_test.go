package search

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/internal/treesize"
)

// With no subtree counted as small and no lack of time, only the cap on a ply's nodes makes it a sample.
func TestExpandedNodesStandForTheRest(t *testing.T) {
	const depth = 11
	g, p, _ := konane.NewSmall("BWBWBW/WBWBWB/BW..BW/WBWBWB/BWBWBW/WBWBWB b", konane.Rules{})
	evaluator := konane.Small().Evaluations[0].New(g)
	path := []konane.SmallPosition{p}
	want, _ := newAlphaBeta(config[konane.SmallPosition]{game: g, evaluator: evaluator}).Search(t.Context(), path, depth)
	s, err := newTreeSample(t.Context(), g, evaluator, path, depth, 1, treesize.Survey{Spend: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	s.small = 0
	e, _ := s.sample(time.Now().Add(time.Hour))
	if e.Spread == 0 || e.Spread > 0.03 || math.Abs(math.Log(e.Nodes/float64(want.Nodes))) > 4*e.Spread {
		t.Errorf("got %+v, want %+v", e, want)
	}
}

func TestThreadsExpandSelectivelyWhatThereIsNoTimeToExpandExactly(t *testing.T) {
	const depth = 12
	g, p, _ := konane.NewSmall("BWBWBW/WBWBWB/BW..BW/WBWBWB/BWBWBW/WBWBWB b", konane.Rules{})
	evaluator := konane.Small().Evaluations[0].New(g)
	for _, count := range []int{1, 3 * minExpanded} {
		s, err := newTreeSample(t.Context(), g, evaluator, []konane.SmallPosition{p}, depth, 2, treesize.Survey{Spend: time.Hour})
		if err != nil {
			t.Fatal(err)
		}
		s.table.clear() // or the answers would be there at once
		root := sampleNode[konane.SmallPosition]{position: p, alpha: -game.Infinity, beta: game.Infinity, weight: 1, predicted: 1}
		expansions := s.expandInTurn(slices.Repeat([]sampleNode[konane.SmallPosition]{root}, count), time.Now(), 0)
		unexpanded := slices.ContainsFunc(expansions, func(f expansion[konane.SmallPosition]) bool { return len(f.next) == 0 })
		if len(expansions) < min(count, minExpanded) || unexpanded || s.exactPlies >= 1 {
			t.Errorf("of %d nodes, %d were taken (some in vain: %t), and %v plies are exact", count, len(expansions), unexpanded, s.exactPlies)
		}
	}
}
