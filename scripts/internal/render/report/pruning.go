package report

import (
	"strconv"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

func (s Source) pruning() (blocks []block) {
	branching := func(nodes float64, depth int) string { return human.Figure(cutoffs.Branching(nodes, depth)) }
	t := document.NewTable("board", "search", ">depth", ">nodes", ">minimax nodes", ">share", ">branching", ">minimax branching", ">× best case")
	for _, b := range s.Boards {
		for _, v := range b.Savings() {
			t.Add(v.Board, v.Search, strconv.Itoa(v.Depth), human.Figure(v.Nodes), human.Figure(v.Full), human.Percent(v.Nodes/v.Full),
				branching(v.Nodes, v.Depth), branching(v.Full, v.Depth), human.Figure(v.OverBest()))
		}
	}
	if len(t.Rows) == 0 {
		return nil
	}
	for _, b := range s.Featured() {
		if all := b.Savings(); len(all) > 0 {
			v := all[0]
			blocks = append(blocks, text(
				"On %s at depth %d, %s visits %s of the nodes that minimax does. Its effective branching factor is %s against %s, and it visits %s times the best case.",
				v.Board, v.Depth, v.Search, human.Percent(v.Nodes/v.Full), branching(v.Nodes, v.Depth), branching(v.Full, v.Depth), human.Figure(v.OverBest())))
		}
	}
	return append(blocks, tableBlock(t), block{Note: "Each row is the deepest depth measured for both searches. The effective branching factor is that of a uniform tree " +
		"with as many nodes. The best case is Knuth and Moore's, for perfect move ordering in a uniform tree as large as that of minimax. " +
		"A real tree is uneven, and a table spares repeated positions, so a search can come in under it."})
}
