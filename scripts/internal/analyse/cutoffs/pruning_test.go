package cutoffs

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
)

func TestTheBestCaseIsKnuthAndMoores(t *testing.T) {
	if got := bestCase(3, 3); got != 1+3+5+11 {
		t.Error(got)
	}
	if got := Branching(1+3+9+27, 3); math.Abs(got-3) > 1e-9 {
		t.Error(got)
	}
}

func TestASavingIsAgainstMinimaxAtTheDeepestDepthOfBoth(t *testing.T) {
	board := toy(t, 30).Boards[0]
	savings := board.Pruning().Savings()
	assert.DeepEqual(t, savings, []Saving{{"alphabeta", 6, 19_531, 1_111_111}})
	const best = 1 + 10 + 19 + 109 + 199 + 1099 + 1999
	assert.Assert(t, math.Abs(savings[0].OverBest()-19_531.0/best) < 1e-9, savings[0].OverBest())

	board.Lines = slices.DeleteFunc(board.Lines, func(l Line) bool { return l.Label == "minimax" })
	assert.Equal(t, len(board.Pruning().Savings()), 0)
}

// class returns a user's series on Konane 8x8, with its nodes from depth 1.
func class(name string, nodes ...int) (text string) {
	for i, n := range nodes {
		text += fmt.Sprintf("BenchmarkSearch/game=konane/size=8x8/algo=%s/depth=%d 1 %d ns/op %[3]d nodes/op\n", name, i+1, n)
	}
	return text
}

func TestWhatAUsersSearchIsComparedWith(t *testing.T) {
	whole, pruned, otherRules := []int{5, 17, 45, 217}, []int{5, 17, 26, 75}, []int{33, 145, 500, 2000}
	for _, c := range []struct{ name, results, want string }{
		{"both, whatever they are called", class("Minimax", pruned...) + class("Plain", whole...), "Plain: Minimax 75 of 217"},
		{"a minimax that prunes", class("MinimaxPlayer", pruned...), "plybench's minimax: MinimaxPlayer 75 of 217"},
		{"no pruning, and no root in the count", class("AlphaBeta", 4, 16, 44, 216), "AlphaBeta: plybench's alphabeta 37 of 216"},
		{"both, under other rules", class("MinimaxAB", 33, 100, 200, 400) + class("Minimax", otherRules...), "Minimax: MinimaxAB 400 of 2000"},
		{"one, under other rules", class("Mine", otherRules...), ":"},
		{"one that counts its plies from 0", class("Mine", 1, 5, 17, 45), ":"},
	} {
		p := find(t, results.Preamble(results.Settings{Exec: "--player mine.py"}, "")+c.results).Boards[0].Pruning()
		got := []string{p.Full.Label + ":"}
		for _, v := range p.Savings() {
			got = append(got, fmt.Sprint(v.Search, " ", v.Nodes, " of ", v.Full))
		}
		assert.Equal(t, strings.Join(got, " "), c.want, c.name)
	}
}
