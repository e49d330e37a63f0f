package search_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
)

// checkExact holds one algorithm, in one of its settings, to plain minimax.
func checkExact[P any](t *rapid.T, p problem[P], mostPlies, depth, threads int) {
	p = p.after(rapid.IntRange(0, mostPlies).Draw(t, "plies"), rapid.Uint64().Draw(t, "seed"))
	if exact := p.Evaluator; rapid.Bool().Draw(t, "ties") {
		p.Evaluator = game.EvaluatorFunc[P](func(at *P) game.Value { return exact.Evaluate(at) % 2 })
	}
	algos := slices.DeleteFunc(search.Algorithms(), func(a search.Algorithm) bool { return threads > 1 && !a.Parallel })
	algo := rapid.SampledFrom(append(algos, algos[len(algos)-2:]...)).Draw(t, "algorithm")
	options := search.Options{Threads: threads, TableBytes: rapid.SampledFrom([]int64{64, 1 << 10, 1 << 18}).Draw(t, "table")}
	if algo.Deepens && rapid.Bool().Draw(t, "some off") {
		options.Without = search.Technique(rapid.IntRange(0, 255).Draw(t, "without"))
		if threads > 1 {
			options.Without &^= search.Table
		}
	}
	if err := gametest.CheckSearch(p.Game, p.Evaluator, p.path, p.searcher(algo.Name, options), depth-rapid.IntRange(0, depth).Draw(t, "shallower")); err != nil {
		t.Fatal(err)
	}
}

func checkAllGames(t *testing.T, threads int) {
	t.Run("konane", rapid.MakeCheck(func(t *rapid.T) {
		checkExact(t, konaneOn(6, rapid.SampledFrom(evaluations(konane.Small())).Draw(t, "eval")), 24, 6, threads)
	}))
	t.Run("large konane", rapid.MakeCheck(func(t *rapid.T) {
		checkExact(t, largeKonane(rapid.SampledFrom(evaluations(konane.Small())).Draw(t, "eval")), 24, 5, threads)
	}))
	t.Run("connect4", rapid.MakeCheck(func(t *rapid.T) {
		checkExact(t, connect4On(rapid.IntRange(3, 6).Draw(t, "width"), rapid.IntRange(2, 5).Draw(t, "height")), 16, 6, threads)
	}))
	fanoronaFrom := func(t *rapid.T, positions ...string) problem[fanorona.Position] {
		rules := fanorona.Rules{Steps: rapid.Bool().Draw(t, "steps"), NoPass: rapid.Bool().Draw(t, "no pass")}
		return fanoronaAt(rapid.SampledFrom(positions).Draw(t, "position"), rules, rapid.SampledFrom(evaluations(fanorona.Definition())).Draw(t, "eval"))
	}
	t.Run("fanorona", rapid.MakeCheck(func(t *rapid.T) {
		checkExact(t, fanoronaFrom(t, must(fanorona.Initial(5, 5)), must(fanorona.Initial(5, 3))), 30, 4, threads)
	}))
	t.Run("fanorona endgames with repetitions", rapid.MakeCheck(func(t *rapid.T) {
		checkExact(t, fanoronaFrom(t, "B2/3/2W w", "B8/9/8W b", "BB5/7/6W w", "1B7/9/9/9/7W1 w"), 20, 7, threads)
	}))
}

func TestEverySearchEqualsMinimax(t *testing.T) { checkAllGames(t, 1) }
func TestThreadsKeepSearchesExact(t *testing.T) { checkAllGames(t, 3) }

// Deep enough for positions to recur at other depths, where minimax is out of reach.
func TestDeepSearchesEqualAlphaBeta(t *testing.T) {
	for seed := range uint64(104) {
		start, depth := []string{"BB3/5/2WWW w", "B5W/7/6W w", "B7W/9/B7W b"}[seed%3], []int{13, 11, 9}[seed%3]
		p := fanoronaAt(start, fanorona.Rules{Steps: seed%2 == 0}, []string{"material", "center"}[seed/6%2]).after(int(seed%7), seed)
		want := must(p.searcher("alphabeta", search.Options{}).Search(t.Context(), p.path, depth)).Value
		for _, algo := range []string{"pvs", "mtdf"} {
			if got := must(p.searcher(algo, search.Options{TableBytes: 1 << 16}).Search(t.Context(), p.path, depth)).Value; got != want {
				t.Errorf("seed %d: %s gives %d, alphabeta %d", seed, algo, got, want)
			}
		}
	}
}

func TestThreadsVisitWhatOneThreadVisits(t *testing.T) {
	p := fanoronaAt(fanoronaStart, fanorona.Rules{Steps: true}, "material")
	for depth := range 8 {
		one := must(p.searcher("minimax", search.Options{}).Search(t.Context(), p.path, depth))
		many := must(p.searcher("minimax", search.Options{Threads: 3}).Search(t.Context(), p.path, depth))
		if one.Counts != many.Counts || !slices.Equal(one.PV, many.PV) {
			t.Errorf("depth %d: %+v on one thread, %+v on three", depth, one, many)
		}
		if a, b := must(search.Perft(t.Context(), p.Game, p.path[0], depth, 1)), must(search.Perft(t.Context(), p.Game, p.path[0], depth, 3)); a != b {
			t.Errorf("perft %d: %d on one thread, %d on three", depth, a, b)
		}
	}
}
