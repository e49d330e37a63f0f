package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/outlook"
)

// saving is one search beside minimax, at the deepest depth that both measured.
type saving struct {
	board, search string
	depth         int
	nodes, full   float64
}

func savingsOn(b outlook.Board) (all []saving) {
	for _, line := range b.Lines {
		base := slices.IndexFunc(b.Lines, func(l outlook.Line) bool { return l.Key("algo") == "minimax" })
		if algo := line.Key("algo"); base < 0 || algo == "minimax" || algo == "tree" {
			continue
		}
		for _, p := range slices.Backward(line.Points) {
			if full, ok := b.Lines[base].At(p.Depth); ok && p.Depth > 0 && p.Median(metric.Nodes) > 0 && full.Median(metric.Nodes) > 0 {
				all = append(all, saving{b.Label, line.Label, p.Depth, p.Median(metric.Nodes), full.Median(metric.Nodes)})
				break
			}
		}
	}
	return all
}

// branching returns the b for which a uniform tree of this depth has so many nodes.
func branching(nodes float64, depth int) float64 {
	low, high := 0.0, math.Pow(nodes, 1/float64(depth))
	for range 60 {
		b, total := (low+high)/2, 1.0
		for range depth {
			total = total*b + 1
		}
		if total < nodes {
			low = b
		} else {
			high = b
		}
	}
	return high
}

// bestCase is Knuth and Moore's count of the nodes that alpha-beta must visit in a
// uniform tree, summed over its plies.
func bestCase(b float64, depth int) (nodes float64) {
	for ply := range depth + 1 {
		nodes += math.Pow(b, float64((ply+1)/2)) + math.Pow(b, float64(ply/2)) - 1
	}
	return nodes
}

func (v saving) overBest() float64 {
	return v.nodes / bestCase(max(1, branching(v.full, v.depth)), v.depth)
}

func (s Source) pruning() (blocks []block) {
	t := human.NewTable("board", "search", ">depth", ">nodes", ">minimax nodes", ">share", ">branching", ">minimax branching", ">× best case")
	for _, b := range s.Boards {
		for _, v := range savingsOn(b) {
			t.Add(v.board, v.search, strconv.Itoa(v.depth), human.About(v.nodes), human.About(v.full), human.Percent(v.nodes/v.full),
				human.Figure(branching(v.nodes, v.depth)), human.Figure(branching(v.full, v.depth)), human.Figure(v.overBest()))
		}
	}
	if len(t.Rows) == 0 {
		return nil
	}
	for _, b := range s.featured() {
		if all := savingsOn(b); len(all) > 0 {
			v := all[0]
			blocks = append(blocks, block{Text: fmt.Sprintf(
				"On %s at depth %d, %s visits %s of the nodes that minimax does. Its effective branching factor is %s against %s, and it visits %s times the best case.",
				v.board, v.depth, v.search, human.Percent(v.nodes/v.full), human.Figure(branching(v.nodes, v.depth)), human.Figure(branching(v.full, v.depth)), human.Figure(v.overBest()))})
		}
	}
	return append(blocks, table(t), block{Note: "Each row is the deepest depth measured for both searches. The effective branching factor is that of a uniform tree " +
		"with as many nodes. The best case is Knuth and Moore's, for perfect move ordering in a uniform tree as large as that of minimax. " +
		"A real tree is uneven, and a table spares repeated positions, so a search can come in under it."})
}
