package search_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/core/connect4"
	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

func (p problem[P]) playouts(t testing.TB, s search.Searcher[P], n uint64) search.Result {
	return must(search.Deepen(t.Context(), s, p.path, search.MaxDepth, n))
}

func (p problem[P]) then(move int) problem[P] {
	p.path = append(slices.Clip(p.path), p.Successors(nil, &p.path[len(p.path)-1])[move])
	return p
}

func sign(v game.Value) game.Value { return min(max(v, -1), 1) }

// checkProofs holds what mcts proves, and the move that it then plays, to alpha-beta.
func checkProofs[P any](t *testing.T, start problem[P], plies, depth int) {
	t.Helper()
	s, exact := start.searcher("mcts", search.Options{TableBytes: 1 << 22}), start.searcher("pvs", search.Options{TableBytes: 1 << 20})
	proofs := 0
	for seed := range uint64(40) {
		p := start.after(plies, seed)
		r := p.playouts(t, s, 5000)
		if !r.Proven || len(r.PV) == 0 {
			continue
		}
		want := must(exact.Search(t.Context(), p.path, depth))
		if !want.Proven {
			continue
		}
		proofs++
		next := p.then(r.PV[0])
		kept := must(exact.Search(t.Context(), next.path, depth)).Value
		if last := len(p.path) - 1; p.Mover(&next.path[last]) != p.Mover(&next.path[last+1]) {
			kept = -kept
		}
		if sign(r.Value) != sign(want.Value) || sign(kept) != sign(want.Value) {
			t.Errorf("seed %d: proved %d with a move worth %d, but the value is %d", seed, r.Value, kept, want.Value)
		}
	}
	if proofs < 10 {
		t.Errorf("only %d positions were proven", proofs)
	}
}

func TestMCTSProvesOnlyWhatIsTrue(t *testing.T) {
	checkProofs(t, connect4On(4, 4), 9, 20)
	checkProofs(t, konaneOn(5, "mobility"), 7, 30)
	checkProofs(t, fanoronaAt(must(fanorona.Initial(3, 3)), fanorona.Rules{}, "material"), 2, 30)
	checkProofs(t, fanoronaAt(must(fanorona.Initial(5, 3)), fanorona.Rules{Steps: true}, "material"), 5, 14)
}

func checkBeatsRandom[P any](t *testing.T, start problem[P], bytes int64) {
	t.Helper()
	s, wins := start.searcher("mcts", search.Options{TableBytes: bytes}), 0
	const games = 10
	for n := range uint64(games) {
		p, ours := start, game.Side(n%2)
		for game.NewReferee(p.Game).Judge(p.path) == game.Ongoing {
			if p.Mover(&p.path[len(p.path)-1]) == ours {
				p = p.then(p.playouts(t, s, 300).PV[0])
			} else {
				p = p.after(1, n<<8+uint64(len(p.path)))
			}
		}
		if game.NewReferee(p.Game).Judge(p.path) == game.Loss && p.Mover(&p.path[len(p.path)-1]) != ours {
			wins++
		}
	}
	if wins < games-1 {
		t.Errorf("won %d of %d games", wins, games)
	}
}

func TestMCTSBeatsRandomMoves(t *testing.T) {
	checkBeatsRandom(t, connect4On(7, 6), 1<<20)
	checkBeatsRandom(t, connect4On(7, 6), 64) // a pool with room for the root's children alone
	checkBeatsRandom(t, konaneOn(6, "mobility"), 1<<20)
	checkBeatsRandom(t, fanoronaAt(fanoronaStart, fanorona.Rules{Steps: true}, "material"), 1<<20)
}

func TestMCTSFollowsItsSeed(t *testing.T) {
	p := konaneOn(8, "mobility").after(10, 1)
	run := func(seed uint64) search.Result {
		return p.playouts(t, p.searcher("mcts", search.Options{TableBytes: 1 << 20, Random: rand.NewPCG(seed, 0)}), 777)
	}
	one, again, other := run(1), run(1), run(2)
	if one.Nodes != 777 || one.Depth != 0 || one.Counts != again.Counts || !slices.Equal(one.PV, again.PV) || one.Counts == other.Counts {
		t.Errorf("seed 1 gives %+v and then %+v, and seed 2 gives %+v", one, again, other)
	}
}

func checkPlayoutsAllocateNothing[P any](t *testing.T, p problem[P]) {
	t.Helper()
	s := p.searcher("mcts", search.Options{TableBytes: 1 << 14}) // which fills up
	if n := testing.AllocsPerRun(3, func() { p.playouts(t, s, 500) }); n != 0 {
		t.Errorf("%v allocations a search", n)
	}
}

func TestMCTSAllocatesNothing(t *testing.T) {
	checkPlayoutsAllocateNothing(t, connect4On(7, 6))
	checkPlayoutsAllocateNothing(t, konaneOn(8, "mobility"))
	checkPlayoutsAllocateNothing(t, largeKonane("mobility"))
	checkPlayoutsAllocateNothing(t, fanoronaAt(fanoronaStart, fanorona.Rules{}, "material"))
}

func TestMCTSHasNoDepthButAlwaysAMove(t *testing.T) {
	p := connect4On(7, 6)
	s := p.searcher("mcts", search.Options{TableBytes: 1 << 16})
	if _, err := s.Search(t.Context(), p.path, 4); err == nil || !strings.Contains(err.Error(), "has no depth") {
		t.Errorf("given a depth: %v", err)
	}
	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	if r := must(search.Deepen(late, s, p.path, 1, 0)); len(r.PV) == 0 || r.Nodes > 100 {
		t.Errorf("out of time: %+v", r)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if r, err := search.Deepen(stopped, s, p.path, 1, 0); !errors.Is(err, context.Canceled) || len(r.PV) == 0 {
		t.Errorf("cancelled: %+v, %v", r, err)
	}
	if r := p.after(100, 1).playouts(t, s, 10); len(r.PV) != 0 || !r.Proven {
		t.Errorf("at the end of a game: %+v", r)
	}
}

func TestARollerEndsGamesAsRandomMovesDo(t *testing.T) {
	const games = 20_000
	for _, p := range []problem[connect4.Position]{connect4On(4, 4).after(3, 1), connect4On(7, 6).after(8, 2), connect4On(1, 9)} {
		var rolled, played [game.Win + 1]float64
		dice, start := game.Dice(1), &p.path[len(p.path)-1]
		for seed := range uint64(games) {
			rolled[p.Game.(game.Roller[connect4.Position]).Roll(start, &dice)]++
			path := p.after(100, seed).path
			outcome := p.Outcome(&path[len(path)-1])
			if p.Mover(&path[len(path)-1]) != p.Mover(start) {
				outcome = game.Loss + game.Win - outcome
			}
			played[outcome]++
		}
		for outcome := range rolled {
			if math.Abs(rolled[outcome]-played[outcome]) > 0.02*games {
				t.Errorf("rolled %v, but played %v", rolled, played)
			}
		}
	}
}

func benchmarkPlayouts[P any](b *testing.B, p problem[P]) {
	const playouts = 10_000
	s := p.searcher("mcts", search.Options{})
	for b.Loop() {
		p.playouts(b, s, playouts)
	}
	b.ReportMetric(playouts*float64(b.N)/b.Elapsed().Seconds(), "playouts/s")
}

func BenchmarkMCTS(b *testing.B) {
	b.Run("game=connect4", func(b *testing.B) { benchmarkPlayouts(b, connect4On(7, 6)) })
	b.Run("game=konane", func(b *testing.B) { benchmarkPlayouts(b, konaneOn(8, "mobility")) })
	b.Run("game=fanorona", func(b *testing.B) { benchmarkPlayouts(b, fanoronaAt(fanoronaStart, fanorona.Rules{}, "material")) })
}
