package cutoffs

import (
	"math"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
)

// Saving is one search beside minimax, at the deepest depth that both measured.
type Saving struct {
	Board, Search string
	Depth         int
	// Full is the nodes of the search that prunes nothing.
	Nodes, Full float64
}

// Savings returns the saving of each search that prunes.
func (b Board) Savings() (all []Saving) {
	unpruned := func(l Line) bool { return l.Algorithm().Visits == search.WholeTree }
	base := slices.IndexFunc(b.Lines, func(l Line) bool { return unpruned(l) && !l.Algorithm().HoldsTree })
	for _, line := range b.Lines {
		if base < 0 || unpruned(line) {
			continue
		}
		for _, p := range slices.Backward(line.Points) {
			if full, ok := b.Lines[base].At(p.Depth); ok && p.Depth > 0 && p.Median(bench.UnitNodes) > 0 && full.Median(bench.UnitNodes) > 0 {
				all = append(all, Saving{b.Label, line.Label, p.Depth, p.Median(bench.UnitNodes), full.Median(bench.UnitNodes)})
				break
			}
		}
	}
	return all
}

// Branching returns the b for which a uniform tree of this depth has so many nodes.
func Branching(nodes float64, depth int) float64 {
	tree := search.Stats{Plies: make([]search.PlyStats, depth+1)}
	tree.Plies[0].Nodes = uint64(min(nodes, math.MaxInt64)) // only their sum counts
	return tree.Branching()
}

// bestCase is Knuth and Moore's count of the nodes that alpha-beta must visit in a
// uniform tree, summed over its plies.
func bestCase(b float64, depth int) (nodes float64) {
	for ply := range depth + 1 {
		nodes += math.Pow(b, float64((ply+1)/2)) + math.Pow(b, float64(ply/2)) - 1
	}
	return nodes
}

// OverBest returns the nodes as a multiple of the best case.
func (v Saving) OverBest() float64 {
	return v.Nodes / bestCase(max(1, Branching(v.Full, v.Depth)), v.Depth)
}
