package search_test

import (
	"testing"
	"time"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
)

// countHalf counts the tree in which answerer plays only its first move, and the other side every move.
func countHalf[P any](g game.Game[P], p *P, answerer game.Side, depth int) (nodes, expanded float64) {
	children := g.Successors(nil, p)
	if depth == 0 || len(children) == 0 {
		return 1, 0
	}
	if g.Mover(p) == answerer {
		children = children[:1]
	}
	nodes, expanded = 1, 1
	for i := range children {
		n, e := countHalf(g, &children[i], answerer, depth-1)
		nodes += n
		expanded += e
	}
	return nodes, expanded
}

// minimal has time enough for the population to grow until it holds every ply of a small tree.
func (p problem[P]) minimal(t *testing.T, visits search.Visits, maxDepth int) []treesize.Estimate {
	t.Helper()
	survey := treesize.Survey{Spend: time.Hour, MaxNodes: 1e9, MaxDepth: maxDepth}
	estimates, err := p.sampler(visits).EstimateMinimal(t.Context(), survey)
	if err != nil || len(estimates) == 0 {
		t.Fatalf("got %+v, %v", estimates, err)
	}
	return estimates
}

func TestASmallMinimalTreeIsCountedExactly(t *testing.T) {
	p := konaneOn(4, "mobility")
	estimates := p.minimal(t, search.AlphaBetaTree, 0)
	for i, got := range estimates {
		want := treesize.Estimate{Depth: i + 1, Complete: i == len(estimates)-1}
		for _, answerer := range []game.Side{game.Dark, game.Light} {
			nodes, expanded := countHalf(p.Game, &p.path[0], answerer, want.Depth)
			want.Nodes += nodes
			want.Expanded += expanded
		}
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestTheMinimalTreeOfAnOwnSearchFollowsItsOrder(t *testing.T) {
	const depth = 8
	p := konaneOn(6, "mobility")
	own := p.minimal(t, search.OwnTree, depth)[depth-1]
	textbook := p.minimal(t, search.AlphaBetaTree, depth)[depth-1]
	whole := must(p.searcher("minimax", search.Options{}).Search(t.Context(), p.path, depth))
	if own.Spread != 0 || textbook.Spread != 0 || own.Nodes == textbook.Nodes || own.Nodes > float64(whole.Nodes)/10 {
		t.Errorf("got %+v; in the game's order it is %+v, and the whole tree has %d nodes", own, textbook, whole.Nodes)
	}
}
