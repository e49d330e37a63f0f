package search_test

import (
	"math"
	"testing"
	"time"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
)

func checkSample[P any](t *testing.T, p problem[P], depth, threads int) {
	t.Helper()
	want := must(p.searcher("alphabeta", search.Options{}).Search(t.Context(), p.path, depth))
	// With this much time nearly every node is expanded, so this holds the windows to those of the search.
	e, ok, err := p.sampler().SampleAlphaBeta(t.Context(), depth, threads, treesize.Survey{Spend: 20 * time.Second})
	if err != nil || !ok || e.Spread > 0.05 || math.Abs(math.Log(e.Nodes/float64(want.Nodes))) > 4*e.Spread+1e-9 ||
		math.Abs(math.Log(e.Expanded/float64(want.Expanded))) > 4*e.Spread+1e-9 || e.Complete != want.Complete {
		t.Errorf("got %+v, %t, %v, but the search gives %+v", e, ok, err, want.Counts)
	}
}

func TestASampleOfAlphaBetaIsWithinItsSpread(t *testing.T) {
	checkSample(t, konaneOn(8, "mobility").after(10, 1), 10, 1)
	checkSample(t, konaneOn(4, "material"), 20, 1)
	checkSample(t, connect4On(7, 6), 11, 1)
	checkSample(t, fanoronaAt("BB5/7/6W w", fanorona.Rules{}, "center"), 13, 1)
	checkSample(t, fanoronaAt(fanoronaStart, fanorona.Rules{Steps: true}, "material"), 16, 1)
}

func TestThreadsKeepASampleWithinItsSpread(t *testing.T) {
	checkSample(t, konaneOn(8, "mobility").after(10, 1), 9, 3)
	checkSample(t, fanoronaAt("BB5/7/6W w", fanorona.Rules{}, "center"), 11, 3)

	unhashed := konaneOn(6, "mobility")
	unhashed.Game = withoutHash(unhashed.Game)
	checkSample(t, unhashed, 7, 3)
}

func withoutHash[P any](g game.Game[P]) game.Game[P] { return struct{ game.Game[P] }{g} }
