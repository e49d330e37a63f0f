package gametest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/search"
)

// pile is a game in which each side takes one to three stones, and moves again
// after taking three. fault names a way to break it.
type pile struct{ fault string }

type position struct {
	stones int
	mover  game.Side
}

func (g pile) Successors(dst []position, p *position) []position {
	from := *p
	if g.fault == "overwrites" {
		dst = dst[:0]
	}
	for take := 1; take <= min(3, from.stones); take++ {
		dst = append(dst, position{from.stones - take, from.mover ^ game.Side(1-take/3)})
	}
	return dst
}

func (g pile) Outcome(p *position) game.Outcome {
	if p.stones > 0 || g.fault == "never ends" {
		return game.Ongoing
	}
	return game.Loss
}

func (pile) Mover(p *position) game.Side { return p.mover }
func (g pile) Alternates() bool          { return g.fault == "alternates" }

func (g pile) Hash(p *position) uint64 {
	if g.fault == "hash" {
		return game.Mix(uint64(p.stones))
	}
	return game.Mix(uint64(p.stones)<<1 | uint64(p.mover))
}

func (g pile) Evaluate(p *position) game.Value {
	if g.fault == "too large" {
		return game.Won
	}
	return game.Value(p.stones % 5)
}

var start = position{stones: 25}

func TestCheckGameNamesEachFault(t *testing.T) {
	for fault, want := range map[string]string{
		"overwrites": "must append", "never ends": "Outcome", "alternates": "twice running", "hash": "same Hash", "too large": "MaxEvaluation",
	} {
		if err := gametest.CheckGame(pile{fault}, pile{fault}, start); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", fault, err, want)
		}
	}
	if err := gametest.CheckGame(pile{}, pile{}, start); err != nil {
		t.Errorf("a sound game: %v", err)
	}
}

// spoilt changes what a sound searcher returns.
type spoilt struct {
	search.Searcher[position]
	spoil func(*search.Result)
}

func (s spoilt) Search(ctx context.Context, path []position, depth int) (search.Result, error) {
	r, err := s.Searcher.Search(ctx, path, depth)
	s.spoil(&r)
	return r, err
}

func TestCheckSearcherNamesEachFault(t *testing.T) {
	for _, a := range search.Algorithms() {
		sound, err := search.New(a.Name, pile{}, pile{}, search.Options{TableBytes: 1 << 10})
		if err == nil {
			err = gametest.CheckSearcher(pile{}, pile{}, start, sound, 7)
		}
		if err != nil {
			t.Fatalf("%s: %v", a.Name, err)
		}
		for want, spoil := range map[string]func(*search.Result){
			"minimax gives":    func(r *search.Result) { r.Value++ },
			"does not achieve": func(r *search.Result) { clear(r.PV) },
			"must be empty":    func(r *search.Result) { r.PV = nil },
			"no nodes":         func(r *search.Result) { r.Nodes = 0 },
		} {
			if err := gametest.CheckSearcher(pile{}, pile{}, start, spoilt{sound, spoil}, 4); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want an error with %q", a.Name, err, want)
			}
		}
	}
}
