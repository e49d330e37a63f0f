package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// savedPercent has as many decimals as it takes to show that some nodes are left.
func savedPercent(share float64) string {
	decimals := max(0, int(math.Ceil(-math.Log10(100*(1-share)))))
	return fmt.Sprintf("%.*f%%", decimals, 100*share)
}

// savedKey follows another sentence.
func savedKey(p cutoffs.Pruning) string {
	if len(p.Pruned) == 0 {
		return ""
	}
	key := fmt.Sprintf(" Saved is the share of the nodes of %s that pruning spares.", p.Full.Label)
	const untimed = " They have no time, which would say nothing of the program."
	switch {
	case p.Full.StandsIn:
		key += " No search that was measured visits every node, so the exact counts of plybench's own minimax stand in." + untimed
	case p.Pruned[0].StandsIn:
		key += " No search that was measured prunes, so the exact counts of plybench's own alpha-beta stand in, with its own evaluation and order of moves." + untimed
	}
	return key
}

func branching(nodes float64, depth int) string { return human.Figure(cutoffs.Branching(nodes, depth)) }

// savingWords follows another sentence.
func (s Source) savingWords(b cutoffs.Board) string {
	p := s.pruning[b.Label]
	all := p.Savings()
	if len(all) == 0 {
		return ""
	}
	v := all[0]
	return fmt.Sprintf(" At depth %d, %s visits %s of the nodes that %s does. Its effective branching factor is %s against %s.",
		v.Depth, v.Search, human.Percent(v.Nodes/v.Full), p.Full.Label, branching(v.Nodes, v.Depth), branching(v.Full, v.Depth))
}

// savings sets every search that prunes beside the best that pruning can do.
func (s Source) savings() []block {
	t := document.NewTable("board", "search", ">depth", ">nodes", ">minimax nodes", ">share", ">branching", ">minimax branching", ">× best case")
	for _, b := range s.Boards {
		for _, v := range s.pruning[b.Label].Savings() {
			t.Add(b.Label, v.Search, strconv.Itoa(v.Depth), human.Figure(v.Nodes), human.Figure(v.Full), human.Percent(v.Nodes/v.Full),
				branching(v.Nodes, v.Depth), branching(v.Full, v.Depth), human.Figure(v.OverBest()))
		}
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []block{{Heading: "What pruning saved on each board"}, tableBlock(t), {Note: "Each row is the deepest depth counted for both searches. The effective branching factor is that of a uniform tree " +
		"with as many nodes. The best case is Knuth and Moore's, for perfect move ordering in a uniform tree as large as that of minimax. " +
		"A real tree is uneven, and a table spares repeated positions, so a search can come in under it."}}
}
