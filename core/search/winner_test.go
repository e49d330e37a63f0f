package search_test

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

type failer interface{ Fatalf(string, ...any) }

// checkWinner holds Winner to the value of p, and its move to the same result.
func checkWinner[P any](t failer, p problem[P], options search.Options, value game.Value) {
	want, s := game.Value(cmp.Compare(value, 0)), p.solver(options)
	found := must(s.Winner(context.Background(), p.path, 0, nil))
	if found.Low != want || found.High != want || (found.Move < 0) != (game.NewReferee(p.Game).Judge(p.path) != game.Ongoing) {
		t.Fatalf("%v: got %+v, want %d", p.path, found, want)
	}
	if found.Move < 0 {
		return
	}
	root := &p.path[len(p.path)-1]
	child := p.Successors(nil, root)[found.Move]
	after := must(s.Solve(context.Background(), append(slices.Clip(p.path), child), 200_000, nil))
	if p.Mover(root) != p.Mover(&child) {
		after.Low, after.High = -after.High, -after.Low
	}
	if cmp.Compare(after.High, 0) < int(want) {
		t.Fatalf("%v: move %d leads to %+v, but the result is %d", p.path, found.Move, after, want)
	}
}

// The relaxed rules know no repetition, and keep one entry for all the paths to a board. So these
// games wander through quiet endings, where the path and the clock decide the result.
func TestTheWinnerRestsOnThePathThatWasPlayed(t *testing.T) {
	random, changedByPath := rand.New(rand.NewPCG(1, 2)), 0
	options := search.Options{TableBytes: 1 << 18}
	for _, start := range []string{"BB1/3/2W w", "B1B/3/1W1 b", "BB3/5/4W w", "B4/B4/3WW w", "BB3/B4/4W b"} {
		for round := range 6 {
			p := fanoronaAt(start, fanorona.Rules{Steps: round%2 == 1}, "material")
			solver := p.solver(options)
			for game.NewReferee(p.Game).Judge(p.path) == game.Ongoing {
				if value := must(solver.Solve(t.Context(), p.path, 20_000, nil)); value.Solved() {
					checkWinner(t, p, options, value.Low)
					if value.Low == 0 && must(solver.Winner(t.Context(), p.path[len(p.path)-1:], 0, nil)).Low != 0 {
						changedByPath++
					}
				}
				children := p.Successors(nil, &p.path[len(p.path)-1])
				random.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
				quiet := slices.IndexFunc(children, func(c fanorona.Position) bool {
					return !p.Game.(*fanorona.Game).Forcing(&c) && !p.Game.(*fanorona.Game).Drawn(&c, p.path)
				})
				p.path = append(p.path, children[max(quiet, 0)])
			}
		}
	}
	if changedByPath == 0 {
		t.Error("no win was spoilt by a repetition, so that went untested")
	}
}

// These are from Schadd and others (2008), and from Peter Norvig's pytudes.
func TestTheWinnersAreThoseThatWerePublished(t *testing.T) {
	options := search.Options{TableBytes: 1 << 22}
	for _, size := range [][2]int{{3, 3}, {5, 3}, {3, 5}, {7, 3}, {3, 7}, {9, 3}} {
		p := fanoronaAt(must(fanorona.Initial(size[0], size[1])), fanorona.Rules{}, "material")
		if found := must(p.solver(options).Winner(t.Context(), p.path, 0, nil)); found.Low != 1 {
			t.Errorf("Fanorona %v: %+v", size, found)
		}
	}
	for side, want := range map[int]game.Value{4: -1, 5: 1} {
		p := konaneOn(side, "mobility")
		if found := must(p.solver(options).Winner(t.Context(), p.path, 0, nil)); !found.Solved() || found.Low != want {
			t.Errorf("Konane %d: %+v", side, found)
		}
	}
}

func TestAProofKeepsToItsLimitsAndShowsProgress(t *testing.T) {
	p := konaneOn(8, "mobility")
	s := p.solver(search.Options{TableBytes: 1 << 16})
	if found := must(s.Winner(t.Context(), p.path, 50_000, nil)); found.Solved() || found.Move >= 0 || found.Nodes < 50_000 || found.Nodes > 51_000 {
		t.Errorf("with 50,000 nodes: %+v", found)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := s.Winner(ctx, p.path, 10_000_000, func(search.Solution) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled at the first sign of progress: %v", err)
	}
}

// hashedCountdown has a table, and so gets a proof-number search.
type hashedCountdown struct{ countdown }

func (hashedCountdown) Hash(p *int) uint64 { return game.Mix(uint64(*p)) }

func TestAProofGoesPastTheSolversDepthButNotOnForEver(t *testing.T) {
	s := must(search.NewSolver(hashedCountdown{}, countdown{}, search.Options{TableBytes: 1 << 16}))
	if found := must(s.Winner(t.Context(), []int{1001}, 0, nil)); !found.Solved() || found.Low != -1 {
		t.Errorf("%+v", found)
	}
	if _, err := s.Winner(t.Context(), []int{1 << 30}, 0, nil); err == nil {
		t.Error("an endless game gave no error")
	}
}
