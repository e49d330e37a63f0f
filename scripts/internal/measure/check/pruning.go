package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// lookAtPruning notes an alpha-beta that visits the whole tree, time after time, where ours cuts much of it.
// A correct one does that only if each of its evaluations is better than the one before.
func (c *checker) lookAtPruning(ctx context.Context, depth int) error {
	const fewest, leastNodes, plentyOfNodes = 8, 30, 5000
	prunes := c.traits.Search(c.entry.Method.Algo).Prunes || namesake(c.entry.Method.Algo).Visits == search.AlphaBetaTree
	if !prunes || !c.entry.TakesDepth() || c.noted(results.NoPruning) {
		return nil
	}
	subject, err := c.entry.State.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
	if err != nil {
		return err
	}
	c.allow(0.2)
	limited, cancel := context.WithTimeout(ctx, c.Clock.Until(c.until))
	defer cancel()
	var alike int
	var visited, needed uint64
	// A coarse evaluation may give no cut in a small tree, so start with the largest that were quick.
	all := c.searched(depth)
	quick := slices.IndexFunc(all, func(a asked) bool { return a.Took() > c.Limit/20 })
	if quick < 0 {
		quick = len(all)
	}
	slices.Reverse(all[:quick])
	for _, a := range all {
		whole, errWhole := oracle{subject}.search(limited, a.State, depth)
		pruned, errPruned := c.oracle.search(limited, a.State, depth)
		if errWhole != nil || errPruned != nil || !c.inTime() || alike >= fewest && visited >= plentyOfNodes {
			break
		}
		// A program may stop at once on a win, and still never prune.
		if a.best().Decisive() || whole.Nodes < leastNodes || 3*pruned.Nodes > 2*whole.Nodes {
			continue
		}
		if a, err = c.watched(ctx, a, depth); err != nil {
			return err
		}
		switch nodes := uint64(a.Nodes()); {
		case nodes == 0:
			c.leaveOut("no-pruning, as its nodes could not be counted")
			return nil
		case nodes < whole.Nodes:
			return nil
		case nodes == whole.Nodes:
			alike, visited, needed = alike+1, visited+nodes, needed+pruned.Nodes
		}
	}
	if alike >= fewest {
		c.note(results.NoPruning, "It never prunes. On %d positions at depth %d it visited all %s nodes that minimax does, where our alpha-beta visits %s. "+
			"See that alpha and beta are updated and passed down, and that a cut leaves the loop.", alike, depth, human.Count(float64(visited)), human.Count(float64(needed)))
	} else if alike > 0 {
		c.leaveOut(fmt.Sprintf("no-pruning at depth %d, as too few positions could be counted", depth))
	}
	return ctx.Err()
}
