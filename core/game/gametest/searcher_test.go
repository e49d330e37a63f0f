package gametest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/search"
)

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
		sound, err := search.New(a.Name, &pile{}, &pile{}, search.Options{TableBytes: 1 << 10})
		if err == nil {
			err = gametest.CheckSearcher(&pile{}, &pile{}, start, sound, 7)
		}
		if err != nil {
			t.Fatalf("%s: %v", a.Name, err)
		}
		for want, spoil := range map[string]func(*search.Result){
			"minimax gives":    func(r *search.Result) { r.Value++ },
			"does not achieve": func(r *search.Result) { clear(r.PV) },
			"must be empty":    func(r *search.Result) { r.PV = nil },
			"no nodes":         func(r *search.Result) { r.Nodes = 0 },
			"panicked at":      func(r *search.Result) { r.PV[search.MaxDepth] = 0 },
		} {
			if err := gametest.CheckSearcher(&pile{}, &pile{}, start, spoilt{sound, spoil}, 4); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want an error with %q", a.Name, err, want)
			}
		}
	}
}
