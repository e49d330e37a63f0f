package player_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/core/connect4"
	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// table is a game, its default evaluation, and a position.
type table[P any] struct {
	rules     game.Rules[P]
	evaluator game.Evaluator[P]
	path      []P
}

func open[P any](d game.Definition[P], position string, switches map[string]string) table[P] {
	rules, p, err := d.Open(position, switches)
	return table[P]{must(rules, err), d.Evaluations[0].New(rules), []P{p}}
}

func (b table[P]) best(limit player.Limit) player.Player[P] {
	return player.Searching(must(search.NewSelective(b.rules, b.evaluator, search.Options{TableBytes: 1 << 16})), &limit)
}

func (b table[P]) name(c player.Choice) string { return b.rules.Moves(&b.path[0])[c.Move] }

const emptyConnect4 = "7/7/7/7/7/7 b"

func TestFirstTakesTheFirstLegalMove(t *testing.T) {
	b := open(connect4.Definition(), "B2/W2 b", nil)
	if got := b.name(must(player.First(b.rules).Choose(t.Context(), b.path))); got != "2" {
		t.Errorf("got %s", got)
	}
}

func TestRandomIsEvenAndFollowsItsSeed(t *testing.T) {
	b := open(connect4.Definition(), emptyConnect4, nil)
	tally := func(seed uint64) []int {
		p, times := player.Random(b.rules, rand.NewPCG(seed, 0)), make([]int, 7)
		for range 700 {
			times[must(p.Choose(t.Context(), b.path)).Move]++
		}
		return times
	}
	if one, again, other := tally(1), tally(1), tally(2); slices.Min(one) < 60 || !slices.Equal(one, again) || slices.Equal(one, other) {
		t.Errorf("seed 1 gives %v and then %v, and seed 2 gives %v", one, again, other)
	}
}

func TestGreedyTakesTheFirstOfTheBest(t *testing.T) {
	b := open(connect4.Definition(), "6/6/6/6/6 b", nil)
	if got := b.name(must(player.Greedy(b.rules, b.evaluator).Choose(t.Context(), b.path))); got != "3" {
		t.Errorf("got %s", got)
	}
}

func TestGreedyScoresForItselfWhenItIsToMoveAgain(t *testing.T) {
	// The step to c3 takes two stones, and the captor can go on. The other takes one.
	b := open(fanorona.Definition(), "W1B2/5/1W1BB/W4/W1B2 w", map[string]string{"ply": "step"})
	if got := b.name(must(player.Greedy(b.rules, b.evaluator).Choose(t.Context(), b.path))); got != "b3-c3A" {
		t.Errorf("got %s", got)
	}
}

func TestNoPlayerMovesOnceTheGameIsOver(t *testing.T) {
	b := open(connect4.Definition(), "WWW1/BBBB w", nil)
	for i, p := range []player.Player[connect4.Position]{
		player.First(b.rules), player.Random(b.rules, rand.NewPCG(1, 0)), player.Greedy(b.rules, b.evaluator), b.best(player.Limit{Depth: 3}),
	} {
		if _, err := p.Choose(t.Context(), b.path); !errors.Is(err, player.ErrGameOver) {
			t.Errorf("player %d: %v", i, err)
		}
	}
}

func TestASearchingPlayerKeepsToItsLimit(t *testing.T) {
	b := open(connect4.Definition(), emptyConnect4, nil)
	for limit, depth := range map[player.Limit]int{{Depth: 4}: 4, {Depth: 4, Time: time.Hour}: 4, {Time: time.Nanosecond}: 1} {
		if c := must(b.best(limit).Choose(t.Context(), b.path)); c.Depth != depth || c.Proven {
			t.Errorf("%+v: %+v", limit, c)
		}
	}
	if _, err := b.best(player.Limit{}).Choose(t.Context(), b.path); err == nil || !strings.Contains(err.Error(), "needs a depth or a time") {
		t.Errorf("with no limit: %v", err)
	}
}

func TestTheSelectiveSearchFindsTheOnlyGoodMove(t *testing.T) {
	for position, want := range map[string]struct {
		move   string
		proven bool
	}{
		"7/7/7/6B/W5B/WW4B b":   {"7", true},  // wins
		"7/7/7/5W1/5W1/BB3WB b": {"6", false}, // blocks
		"7/7/7/7/1W1W3/1B1B3 b": {"3", true},  // threatens both ends
	} {
		b := open(connect4.Definition(), position, nil)
		if c := must(b.best(player.Limit{Depth: 6}).Choose(t.Context(), b.path)); b.name(c) != want.move || c.Proven != want.proven {
			t.Errorf("%s: got %s, %+v; want %+v", position, b.name(c), c, want)
		}
	}
}

// winsAgainstRandom plays seeded games, taking each side in turn, and counts those that p wins.
func winsAgainstRandom[P any](t *testing.T, b table[P], p player.Player[P], games int) (wins int) {
	referee, random := game.NewReferee(b.rules), player.Random(b.rules, rand.NewPCG(1, 0))
	for i := range games {
		side := game.Side(i % 2)
		players := map[game.Side]player.Player[P]{side: p, side.Other(): random}
		path := slices.Clone(b.path)
		for referee.Judge(path) == game.Ongoing {
			now := &path[len(path)-1]
			path = append(path, b.rules.Successors(nil, now)[must(players[b.rules.Mover(now)].Choose(t.Context(), path)).Move])
		}
		if referee.Judge(path) == game.Loss && b.rules.Mover(&path[len(path)-1]) != side {
			wins++
		}
	}
	return wins
}

func checkBeatsRandom[P any](t *testing.T, d game.Definition[P]) {
	const games = 30
	b := open(d, must(d.Initial(d.Size.Width, d.Size.Height)), nil)
	if wins := winsAgainstRandom(t, b, b.best(player.Limit{Depth: 5}), games); wins < games-2 {
		t.Errorf("%s: %d wins in %d games", d.Name, wins, games)
	}
}

func TestTheSelectiveSearchBeatsRandomPlay(t *testing.T) {
	checkBeatsRandom(t, konane.Small())
	checkBeatsRandom(t, fanorona.Definition())
	checkBeatsRandom(t, connect4.Definition())
}
