package forecast

import (
	"context"
	"math"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
)

// TreeBelow samples the tree below a position by Knuth's method, down to a depth. The result is the
// mean of so many small walks, and is the same on every run.
func TreeBelow(ctx context.Context, state catalog.State, depth, walks int) (t Tree) {
	subject, err := state.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
	if err != nil {
		return Tree{}
	}
	sampler, totals := treesize.Of(subject), []float64{float64(walks)}
	var all [][]treesize.Estimate
	t.Ends, t.DrawsByPath = true, state.DrawsByPath()
	for seed := range uint64(walks) {
		// The least time gives one walk, which no clock can change.
		walk, err := sampler.EstimateMinimax(ctx, treesize.Survey{Spend: 1, MaxNodes: math.MaxFloat64, MaxDepth: depth, Seed: seed})
		if err != nil || len(walk) == 0 {
			return Tree{}
		}
		all, t.Ends = append(all, walk), t.Ends && walk[len(walk)-1].Complete
		totals = append(totals, make([]float64, max(0, len(walk)+1-len(totals)))...)
	}
	for depth, total := range totals {
		for i := 0; i < walks && depth > 0; i++ {
			total += all[i][min(depth, len(all[i]))-1].Nodes
		}
		t.Sizes = append(t.Sizes, math.Log(total/float64(walks)))
	}
	return t
}

// SteadyTree is [TreeBelow] as it is used for one position: deep enough for any budget, and closely enough for a curve.
func SteadyTree(ctx context.Context, state catalog.State) Tree {
	const depth, walks = 48, 24
	return TreeBelow(ctx, state, depth, walks)
}
