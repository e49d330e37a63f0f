package cutoffs

import (
	"math"
	"regexp"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Pruning sets the searches of a board that prune beside one that does not. It is empty if there is no such pair.
type Pruning struct {
	Full   Line
	Pruned []Line
}

// Pruning goes by the counts where it can, since many a class that is called minimax prunes. Where
// a user's program lacks one of the pair, the counts of our own search stand in for it.
func (b Board) Pruning() Pruning {
	counted := lo.Filter(b.Lines, func(l Line, _ int) bool { return l.TakesDepth() && l.nodesAt(l.deepestCounted()) > 0 })
	beside := func(full Line, lines []Line) Pruning {
		return Pruning{full, lo.Filter(lines, func(l Line, _ int) bool { return l.savingOn(full).prunes() })}
	}
	minimax := ours(search.WholeTree, counted)
	alike := lo.Filter(counted, func(l Line, _ int) bool { return l.searchesTreeOf(minimax) })
	if full, found := lo.Find(alike, func(l Line) bool { return !l.savingOn(minimax).prunes() }); found {
		if own := beside(full, counted); len(own.Pruned) > 0 {
			return own
		}
		return Pruning{full, []Line{ours(search.AlphaBetaTree, alike)}}
	}
	for _, full := range counted {
		if named := beside(full, counted); isCalledMinimax(full.Label) && len(named.Pruned) > 0 {
			return named
		}
	}
	if len(alike) == 0 {
		return Pruning{}
	}
	return Pruning{minimax, alike}
}

var minimaxName, pruningName = regexp.MustCompile(`(?i)mini?_?max`), regexp.MustCompile(`(?i:alpha|prun|_ab)|AB`)

func isCalledMinimax(label string) bool {
	return minimaxName.MatchString(label) && !pruningName.MatchString(label)
}

// rootOrNot is by how much two counts of one search may differ, as many programs leave the root out.
const rootOrNot = 1

// searchesTreeOf reports whether l could be a search of the same tree. No pruning spares a move of the root, so
// another count at depth 1 comes of other rules, or of another way to number the plies.
func (l Line) searchesTreeOf(full Line) bool {
	v, first := l.savingOn(full), l.nodesAt(1)
	return v.Depth > 0 && v.Nodes <= v.Full+rootOrNot && (first == 0 || math.Abs(first-full.nodesAt(1)) <= rootOrNot)
}

// nodesAt returns 0 for a depth that was not counted.
func (l Line) nodesAt(depth int) float64 {
	if p, measured := l.WorkAt(depth); measured {
		return p.Median(bench.UnitNodes)
	}
	return 0
}

func (l Line) deepestCounted() int {
	p, _, _ := lo.FindLastIndexOf(l.Points, func(p results.Point) bool { return p.Median(bench.UnitNodes) > 0 })
	return p.Depth
}

// Saving is one search beside another that prunes nothing, at one depth.
type Saving struct {
	Search string
	Depth  int
	// Full is the nodes of the search that prunes nothing.
	Nodes, Full float64
}

func (v Saving) prunes() bool { return v.Nodes < v.Full-rootOrNot }

// savingOn is at the deepest depth that both have counted. It is empty if there is none.
func (l Line) savingOn(full Line) Saving {
	for _, p := range slices.Backward(l.Points) {
		if v := (Saving{l.Label, p.Depth, l.nodesAt(p.Depth), full.nodesAt(p.Depth)}); min(v.Nodes, v.Full) > 0 && p.Depth > 0 {
			return v
		}
	}
	return Saving{}
}

// Savings returns that of each search that prunes, at the deepest depth that can be compared.
func (p Pruning) Savings() []Saving {
	return lo.FilterMap(p.Pruned, func(l Line, _ int) (Saving, bool) { return l.savingOn(p.Full), l.savingOn(p.Full).Depth > 0 })
}

// Saved returns the share of the nodes at a depth that pruning spares a search, if that is known.
func (p Pruning) Saved(l Line, depth int) (share float64, known bool) {
	if !slices.ContainsFunc(p.Pruned, l.Is) || min(l.nodesAt(depth), p.Full.nodesAt(depth)) <= 0 {
		return 0, false
	}
	return 1 - l.nodesAt(depth)/p.Full.nodesAt(depth), true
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
