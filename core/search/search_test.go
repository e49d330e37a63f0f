package search_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
)

func checkNoAllocations[P any](t *testing.T, p problem[P], name string) {
	t.Helper()
	for _, algo := range []string{"minimax", "alphabeta", "pvs", "mtdf"} {
		s, ctx := p.searcher(algo, search.Options{TableBytes: 1 << 16}), t.Context()
		if n := testing.AllocsPerRun(3, func() { must(s.Search(ctx, p.path, 4)) }); n != 0 {
			t.Errorf("%s, %s: %v allocations a search", name, algo, n)
		}
	}
}

func TestWarmSearchesAllocateNothing(t *testing.T) {
	for _, eval := range evaluations(konane.Small()) {
		checkNoAllocations(t, konaneOn(8, eval), eval)
		checkNoAllocations(t, largeKonane(eval), eval)
	}
	checkNoAllocations(t, connect4On(7, 6), "lines")
	for _, eval := range evaluations(fanorona.Definition()) {
		checkNoAllocations(t, fanoronaAt(fanoronaStart, fanorona.Rules{}, eval), eval)
		checkNoAllocations(t, fanoronaAt(fanoronaStart, fanorona.Rules{Steps: true}, eval), eval)
	}
}

func TestCancelledThreadsAndSearchesStopWithinAFewNodes(t *testing.T) {
	p := konaneOn(8, "mobility")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, a := range search.Algorithms() {
		for threads := 1; threads == 1 || threads == 2 && a.Parallel; threads++ {
			s := p.searcher(a.Name, search.Options{Threads: threads, TableBytes: 1 << 16})
			if r, err := s.Search(ctx, p.path, 40); !errors.Is(err, context.Canceled) || r.Nodes > 10_000 {
				t.Errorf("%s on %d threads: %v after %d nodes", a.Name, threads, err, r.Nodes)
			}
			if r := must(s.Search(t.Context(), p.path, 3)); r.Depth != 3 || len(r.PV) != 3 {
				t.Errorf("%s on %d threads is spoilt by a cancelled search: %+v", a.Name, threads, r)
			}
		}
	}
	if _, err := search.Perft(ctx, p.Game, p.path[0], 40, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("perft: %v", err)
	}
}

func TestDeepenHasAMoveWhenTimeIsAlreadyUp(t *testing.T) {
	p := konaneOn(8, "mobility")
	ctx, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	for _, a := range search.Algorithms() {
		if r := must(search.Deepen(ctx, p.searcher(a.Name, search.Options{TableBytes: 1 << 16}), p.path, 30, 0)); r.Depth != 1 || len(r.PV) != 1 {
			t.Errorf("%s: %+v", a.Name, r)
		}
	}
}

func TestDeepeningStopsAtAProof(t *testing.T) {
	p := konaneOn(4, "mobility")
	full := must(p.searcher("minimax", search.Options{}).Search(t.Context(), p.path, 30))
	if !full.Complete || !full.Proven || !full.Value.Decisive() {
		t.Fatalf("minimax: %+v", full)
	}
	for depth, want := range map[int]bool{full.CompleteDepth: true, full.CompleteDepth - 1: false} {
		if r := must(p.searcher("minimax", search.Options{}).Search(t.Context(), p.path, depth)); r.Complete != want || (r.Nodes == full.Nodes) != want {
			t.Errorf("depth %d: %+v", depth, r)
		}
	}
	if r := must(p.searcher("pvs", search.Options{TableBytes: 1 << 16}).Search(t.Context(), p.path, 30)); !r.Proven || r.Value != full.Value || r.Depth > full.CompleteDepth {
		t.Errorf("pvs: %+v", r)
	}
}

func TestARepeatedSearchStartsFromNothing(t *testing.T) {
	p := konaneOn(8, "mobility")
	s := p.searcher("pvs", search.Options{TableBytes: 1 << 14})
	if first, again := must(s.Search(t.Context(), p.path, 10)).Counts, must(s.Search(t.Context(), p.path, 10)).Counts; first != again {
		t.Errorf("%+v, then %+v", first, again)
	}
}

func TestEachTechniqueChangesTheWork(t *testing.T) {
	p := konaneOn(8, "mobility")
	nodes := func(without search.Technique) uint64 {
		return must(p.searcher("pvs", search.Options{TableBytes: 1 << 20, Without: without}).Search(t.Context(), p.path, 11)).Nodes
	}
	for name := range strings.SplitSeq((^search.Technique(0)).String(), "+") {
		if off := must(search.ParseTechnique(name)); nodes(off) == nodes(0) {
			t.Errorf("switching off %s changes nothing", name)
		}
	}
}

func TestTreeKeepsToItsMemory(t *testing.T) {
	p := konaneOn(8, "mobility")
	if r, err := p.searcher("tree", search.Options{TreeBytes: 1 << 20}).Search(t.Context(), p.path, 12); !errors.Is(err, search.ErrTreeTooLarge) || r.Nodes > 1<<20/16 {
		t.Errorf("%v after %d nodes", err, r.Nodes)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	p := konaneOn(4, "mobility")
	for algo, options := range map[string]search.Options{
		"nonesuch": {}, "alphabeta": {Threads: 2}, "minimax": {Without: search.Scout}, "pvs": {TableBytes: 1}, "mtdf": {Threads: -1},
	} {
		if _, err := search.New(algo, p.Game, p.Evaluator, options); err == nil {
			t.Errorf("%s with %+v was accepted", algo, options)
		}
	}
	for _, a := range search.Algorithms() {
		s := p.searcher(a.Name, search.Options{TableBytes: 64})
		for depth, path := range map[int][]konane.SmallPosition{-1: p.path, search.MaxDepth + 1: p.path, 1: nil} {
			if _, err := s.Search(t.Context(), path, depth); err == nil {
				t.Errorf("%s accepted depth %d on a path of %d", a.Name, depth, len(path))
			}
		}
	}
}

func TestMinimaxEstimates(t *testing.T) {
	survey := treesize.Survey{Spend: 50 * time.Millisecond, MaxNodes: 2e6}
	p := konaneOn(8, "mobility").after(6, 1)
	estimates := must(p.sampler().EstimateMinimax(t.Context(), survey))
	if last := estimates[len(estimates)-1]; last.Nodes < survey.MaxNodes/2 {
		t.Errorf("the estimates end at %+v", last)
	}
	for _, e := range estimates {
		// Wide enough for the smallest population, which is all that a slow machine may manage.
		if r := must(p.searcher("minimax", search.Options{}).Search(t.Context(), p.path, e.Depth)); math.Abs(math.Log(e.Nodes/float64(r.Nodes))) > 0.3 {
			t.Errorf("%+v, but there are %d nodes", e, r.Nodes)
		}
	}
	tiny := konaneOn(3, "mobility")
	estimates = must(tiny.sampler().EstimateMinimax(t.Context(), survey))
	r := must(tiny.searcher("minimax", search.Options{}).Search(t.Context(), tiny.path, 20))
	if last := estimates[len(estimates)-1]; !last.Complete || last.Depth != r.CompleteDepth || last.Nodes != float64(r.Nodes) || last.Expanded != float64(r.Expanded) {
		t.Errorf("a tree narrower than the population is %+v, but was estimated as %+v", r, last)
	}
}

func TestSelectiveSearchFindsAForcedWin(t *testing.T) {
	p := fanoronaAt(must(fanorona.Initial(3, 3)), fanorona.Rules{}, "material")
	s := must(search.NewSelective(p.Game, p.Evaluator, search.Options{TableBytes: 1 << 16}))
	if r := must(s.Search(t.Context(), p.path, 30)); !r.Value.Decisive() || r.Value < 0 || len(r.PV) == 0 {
		t.Errorf("%+v", r)
	}
}

func TestAlphaBetaEstimatesAreExact(t *testing.T) {
	checkCounts(t, konaneOn(6, "mobility").after(4, 1), 12)
	checkCounts(t, konaneOn(4, "material"), 20)
	checkCounts(t, fanoronaAt("BB5/7/6W w", fanorona.Rules{}, "center"), 11)
	checkCounts(t, fanoronaAt(must(fanorona.Initial(5, 5)), fanorona.Rules{Steps: true}, "material"), 12)
}

func checkCounts[P any](t *testing.T, p problem[P], deepest int) {
	t.Helper()
	estimates := must(p.sampler().CountAlphaBeta(t.Context(), treesize.Survey{Spend: time.Minute, MaxNodes: 1e9, MaxDepth: deepest}))
	if last := estimates[len(estimates)-1]; last.Depth != deepest && !last.Complete {
		t.Errorf("the estimates end at %+v", last)
	}
	for _, e := range estimates {
		r := must(p.searcher("alphabeta", search.Options{}).Search(t.Context(), p.path, e.Depth))
		if e.Nodes != float64(r.Nodes) || e.Expanded != float64(r.Expanded) || e.Complete != r.Complete {
			t.Errorf("%+v, but the search gives %+v", e, r)
		}
	}
}
