package search_test

import (
	"testing"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

func TestEverySearchStopsAtItsNodes(t *testing.T) {
	p := konaneOn(8, "mobility").after(12, 1)
	const mostLeaves = 40
	for _, a := range search.Algorithms() {
		s := p.searcher(a.Name, search.Options{TableBytes: 1 << 16})
		for _, limit := range []uint64{1, 500, 30_000} {
			r, again := p.playouts(t, s, limit), p.playouts(t, s, limit)
			want := must(s.Search(t.Context(), p.path, r.Depth))
			// A stopped search still counts each child that it passes on its way out.
			if r.Depth < 1 || r.Value != want.Value || r.Nodes < limit || r.Nodes > limit+uint64(r.Depth+1)*mostLeaves || r.Counts != again.Counts {
				t.Errorf("%s within %d nodes: %+v, then %+v", a.Name, limit, r, again)
			}
		}
	}
}

func TestThreadsShareTheNodes(t *testing.T) {
	p := konaneOn(8, "mobility").after(12, 1)
	for _, algo := range []string{"minimax", "pvs"} {
		if r := p.playouts(t, p.searcher(algo, search.Options{Threads: 2, TableBytes: 1 << 16}), 100_000); r.Nodes < 90_000 || r.Nodes > 115_000 {
			t.Errorf("%s: %+v", algo, r)
		}
	}
}

// checkKeptTable plays a game with a kept table, and returns its nodes over those without.
func checkKeptTable[P any](t *testing.T, p problem[P], algo string, depth int) float64 {
	t.Helper()
	var store search.TableStore
	keeping := p.searcher(algo, search.Options{TableBytes: 1 << 20, Without: search.Stride, Store: &store, KeepTable: true})
	fresh := p.searcher(algo, search.Options{TableBytes: 1 << 20, Without: search.Stride})
	var kept, afresh uint64
	start := p
	for game.NewReferee(p.Game).Judge(p.path) == game.Ongoing {
		r, want := must(keeping.Search(t.Context(), p.path, depth)), must(fresh.Search(t.Context(), p.path, depth))
		if r.Value != want.Value || len(r.PV) == 0 {
			t.Fatalf("%s at ply %d: %+v, but the value is %d", algo, len(p.path)-1, r, want.Value)
		}
		kept, afresh, p = kept+r.Nodes, afresh+want.Nodes, p.then(r.PV[0])
	}
	store.Empty()
	if r, want := must(keeping.Search(t.Context(), start.path, depth)), must(fresh.Search(t.Context(), start.path, depth)); r.Counts != want.Counts {
		t.Errorf("%s with an emptied table: %+v, not %+v", algo, r.Counts, want.Counts)
	}
	return float64(kept) / float64(afresh)
}

func TestAKeptTableSavesWorkAndStaysExact(t *testing.T) {
	for _, algo := range []string{"pvs", "mtdf"} {
		for seed := range uint64(3) {
			checkKeptTable(t, konaneOn(6, "mobility").after(4, seed), algo, 7)
			checkKeptTable(t, fanoronaAt(must(fanorona.Initial(5, 5)), fanorona.Rules{Steps: seed == 0}, "material").after(2, seed), algo, 6)
		}
		if ratio := checkKeptTable(t, connect4On(7, 6), algo, 8); ratio > 0.9 {
			t.Errorf("%s: a kept table takes %.2f of the nodes", algo, ratio)
		}
	}
}
