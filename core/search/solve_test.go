package search_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
)

func (p problem[P]) solver(options search.Options) *search.Solver[P] {
	return must(search.NewSolver(p.Game, p.Evaluator, options))
}

// plainValue is the value with no cutoff, by a search that takes none of the game's short cuts.
// It reports false if that takes too long.
func (p problem[P]) plainValue() (game.Value, bool) {
	s := must(search.New("pvs", p.Game, game.EvaluatorFunc[P](p.Evaluate), search.Options{TableBytes: 1 << 18}))
	r := must(search.Deepen(context.Background(), s, p.path, search.MaxDepth, 60_000))
	return r.Value, r.Proven
}

func checkSolves[P any](t *rapid.T, p problem[P], fewestPlies, mostPlies, threads int) {
	p = p.after(rapid.IntRange(fewestPlies, mostPlies).Draw(t, "plies"), rapid.Uint64().Draw(t, "seed"))
	want, known := p.plainValue()
	if !known {
		t.Skip()
	}
	solved := p
	if threads == 1 && !isDrawer(p.Game) && len(p.path) > mostPlies/2 && rapid.Bool().Draw(t, "bare") {
		solved.Game = struct{ game.Game[P] }{p.Game}
	}
	options := search.Options{Threads: threads, TableBytes: rapid.SampledFrom([]int64{1 << 12, 1 << 18}).Draw(t, "table")}
	found := must(solved.solver(options).Solve(t.Context(), p.path, 0, func(s search.Solution) {
		if s.Low > want || s.High < want {
			t.Errorf("on the way it is %+v, but the value is %d", s, want)
		}
	}))
	if !found.Solved() || found.Low != want || (found.Move < 0) != (game.NewReferee(p.Game).Judge(p.path) != game.Ongoing) {
		t.Fatalf("got %+v, want %d", found, want)
	}
	checkWinner(t, solved, options, want)
	if found.Move < 0 {
		return
	}
	root := &p.path[len(p.path)-1]
	child := p.Successors(nil, root)[found.Move]
	passes := p.Mover(root) != p.Mover(&child)
	p.path = append(slices.Clip(p.path), child)
	got, known := p.plainValue()
	if passes {
		got = -got
	}
	if known && got-max(-1, min(got, 1)) != want {
		t.Fatalf("move %d leads to %d, but the value is %d", found.Move, got, want)
	}
}

func isDrawer[P any](g game.Game[P]) bool {
	_, draws := g.(game.Drawer[P])
	return draws
}

func checkSolvesAllGames(t *testing.T, threads int) {
	t.Run("konane", rapid.MakeCheck(func(t *rapid.T) {
		start := must(konane.Initial(rapid.IntRange(2, 6).Draw(t, "width"), rapid.IntRange(2, 4).Draw(t, "height")))
		rules := konane.Rules{Opening: rapid.SampledFrom([]konane.Opening{konane.Course, konane.Center, konane.Any}).Draw(t, "opening")}
		if g, p, err := konane.NewSmall(start, rules); err == nil && rapid.Bool().Draw(t, "one word") {
			checkSolves(t, problem[konane.SmallPosition]{g, evaluator(konane.Small(), g, "mobility"), []konane.SmallPosition{p}}, 0, 6, threads)
		} else if g, p, err := konane.NewLarge(start, rules); err == nil {
			checkSolves(t, problem[konane.LargePosition]{g, evaluator(konane.Large(), g, "mobility"), []konane.LargePosition{p}}, 0, 6, threads)
		}
	}))
	t.Run("connect4", rapid.MakeCheck(func(t *rapid.T) {
		width, height := rapid.IntRange(1, 6).Draw(t, "width"), rapid.IntRange(1, 5).Draw(t, "height")
		checkSolves(t, connect4On(width, height), max(width*height-17, 0), max(width*height-8, 1), threads)
	}))
	t.Run("fanorona", rapid.MakeCheck(func(t *rapid.T) {
		start := rapid.SampledFrom([]string{must(fanorona.Initial(3, 3)), must(fanorona.Initial(5, 3)), "B4/5/4W w"}).Draw(t, "position")
		checkSolves(t, fanoronaAt(start, fanorona.Rules{Steps: rapid.Bool().Draw(t, "steps")}, "material"), 0, 12, threads)
	}))
}

func TestTheSolverEqualsASearchWithNoCutoff(t *testing.T) { checkSolvesAllGames(t, 1) }
func TestThreadsKeepTheSolverExact(t *testing.T)          { checkSolvesAllGames(t, 3) }

func TestADrawByRepetitionIsProven(t *testing.T) {
	p := fanoronaAt("B4/5/4W w", fanorona.Rules{}, "material")
	for _, algo := range []string{"pvs", "mtdf"} {
		if r := must(p.searcher(algo, search.Options{TableBytes: 1 << 18}).Search(t.Context(), p.path, search.MaxDepth)); !r.Proven || r.Value != 0 {
			t.Errorf("%s: %+v", algo, r)
		}
	}
}

func TestTheSolverKeepsToItsLimits(t *testing.T) {
	p := konaneOn(8, "mobility")
	s := p.solver(search.Options{TableBytes: 1 << 16})
	found := must(s.Solve(t.Context(), p.path, 50_000, nil))
	if found.Solved() || found.Nodes < 50_000 || found.Nodes > 51_000 || found.High >= game.Won-4 || found.Move < 0 {
		t.Errorf("with 50,000 nodes: %+v", found)
	}
	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	if found := must(s.Solve(late, p.path, 0, nil)); found.Solved() {
		t.Errorf("with no time: %+v", found)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := s.Solve(ctx, p.path, 0, func(search.Solution) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

// countdown is a game of one move at each turn, which ends when the position reaches 0.
type countdown struct{}

func (countdown) Successors(dst []int, p *int) []int { return append(dst, *p-1)[:len(dst)+min(*p, 1)] }
func (countdown) Mover(p *int) game.Side             { return game.Side(*p % 2) }
func (countdown) Evaluate(*int) game.Value           { return 0 }
func (countdown) Outcome(p *int) game.Outcome {
	return []game.Outcome{game.Win, game.Ongoing}[min(*p, 1)]
}

func TestTheSolverRefusesAGameThatIsTooLong(t *testing.T) {
	s := must(search.NewSolver(countdown{}, countdown{}, search.Options{}))
	if found := must(s.Solve(t.Context(), []int{search.MaxDepth}, 0, nil)); found.Low != game.Won-search.MaxDepth {
		t.Errorf("%+v", found)
	}
	if found, err := s.Solve(t.Context(), []int{1000}, 0, nil); !errors.Is(err, search.ErrGameTooLong) {
		t.Errorf("%+v, %v", found, err)
	}
}

// solitaire is a countdown in which the turn never passes.
type solitaire struct{ countdown }

func (solitaire) Mover(*int) game.Side { return game.Dark }

func TestTheSolverFollowsASideThatMovesAgain(t *testing.T) {
	s := must(search.NewSolver(solitaire{}, solitaire{}, search.Options{}))
	if found := must(s.Solve(t.Context(), []int{5}, 0, nil)); !found.Solved() || found.Low != game.Won-5 {
		t.Errorf("%+v", found)
	}
}

// misere is Konane in which the side with no move wins. It inherits short cuts that do not hold for it.
type misere struct{ *konane.SmallGame }

func (g misere) Outcome(p *konane.SmallPosition) game.Outcome {
	if g.SmallGame.Outcome(p) == game.Loss {
		return game.Win
	}
	return game.Ongoing
}

func TestAVariantThatWrapsTheRulesStaysExact(t *testing.T) {
	p := konaneOn(4, "mobility")
	p.Game = misere{p.Game.(*konane.SmallGame)}
	want, _ := p.plainValue()
	if found := must(p.solver(search.Options{TableBytes: 1 << 16}).Solve(t.Context(), p.path, 0, nil)); found.Low != want {
		t.Errorf("got %+v, want %d", found, want)
	}
	if err := gametest.CheckSearcher(p.Game, p.Evaluator, p.path[0], p.searcher("pvs", search.Options{TableBytes: 1 << 16}), 6); err != nil {
		t.Error(err)
	}
}
