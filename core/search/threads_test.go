package search_test

import (
	"bytes"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
)

var errFuse = errors.New("the fuse has burnt down")

// fused is Konane that panics once, in the call of Successors that brings fuse to zero.
type fused struct {
	*konane.SmallGame
	fuse atomic.Int64
}

func (g *fused) Successors(dst []konane.SmallPosition, p *konane.SmallPosition) []konane.SmallPosition {
	left := g.fuse.Add(-1)
	if left == 0 {
		panic(errFuse)
	}
	return g.SmallGame.Successors(dst, p)
}

func recovered(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

// The searches are too deep to finish, so the test ends only if the other threads stop.
func TestAPanicInAThreadReachesTheCaller(t *testing.T) {
	p := konaneOn(8, "mobility")
	g := &fused{SmallGame: p.Game.(*konane.SmallGame)}
	p.Game = g
	runs := map[string]func(depth int) game.Value{
		"perft": func(depth int) game.Value {
			return game.Value(must(search.Perft(t.Context(), p.Game, p.path[0], depth, 3)))
		},
	}
	for _, a := range search.Algorithms() {
		if a.Parallel {
			s := p.searcher(a.Name, search.Options{Threads: 3, TableBytes: 1 << 16})
			runs[a.Name] = func(depth int) game.Value { return must(s.Search(t.Context(), p.path, depth)).Value }
		}
	}
	for name, run := range runs {
		before := run(6)
		g.fuse.Store(20_000)
		value := recovered(func() { run(60) })
		err, ok := value.(interface {
			error
			Value() any
			Stack() []byte
		})
		if !ok || !errors.Is(err, errFuse) || err.Value() != any(errFuse) || !bytes.Contains(err.Stack(), []byte("(*fused).Successors")) {
			t.Errorf("%s: recovered %#v", name, value)
		}
		if after := run(6); after != before {
			t.Errorf("%s gives %d after a panic, but %d before", name, after, before)
		}
	}
}
