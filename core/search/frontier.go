package search

import (
	"math"

	"github.com/plybench/plybench/core/game"
)

// unnamedLeaf ends a line whose last move came from a [game.Frontier], which does not say
// which leaf was the best. Only the line that is returned needs to know.
const unnamedLeaf = -1

// lastPly searches a node one ply above the horizon, where a search spends most of its time. It
// visits leaves until one is worth beta to the mover in p, and returns the best value among them.
func (w *worker[P]) lastPly(p *P, beta game.Value) game.Value {
	if w.frontier != nil && w.Nodes < w.limits.next {
		best, scored, successors := w.frontier.BestLeaf(p, beta, !w.anyOrder)
		if scored > 0 {
			if w.recorder != nil {
				w.recordLastPly(p, best, beta, scored)
			}
			w.Nodes += uint64(scored)
			w.Expanded++
			w.PeakNodes = max(w.PeakNodes, uint64(len(w.stack)+successors))
			w.evaluations++
			w.pv.only(w.ply, unnamedLeaf)
			return best
		}
	}
	leaves := w.expand(p)
	if len(leaves) == 0 {
		return w.terminalValue(p)
	}
	before := w.Nodes
	best := w.bestLeaf(p, leaves, beta)
	if best >= beta && !w.anyOrder {
		w.recorder.cutoff(w.Nodes == before+1)
	}
	w.retract(leaves)
	return best
}

func (w *worker[P]) recordLastPly(p *P, best, beta game.Value, scored int) {
	w.recorder.enter(w.ply, len(w.game.Successors(w.stack, p))-len(w.stack), 0)
	w.recorder.leave(w.ply, uint64(scored))
	if best >= beta && !w.anyOrder {
		w.recorder.cutoff(scored == 1)
	}
}

// nameLeaf replaces an unnamedLeaf at the end of a line from the root with the first of the best moves there.
func (w *worker[P]) nameLeaf(line []int) {
	last := len(line) - 1
	if last < 0 || line[last] != unnamedLeaf {
		return
	}
	stack := w.stack[:1]
	for _, move := range line[:last] {
		held := len(stack)
		stack = w.game.Successors(stack, &stack[held-1])
		stack = append(stack[:held], stack[held+move])
	}
	best := scoredMove(math.MinInt64)
	leaves := w.game.Successors(stack, &stack[last])[len(stack):]
	for i := range leaves {
		best = max(best, newScoredMove(-w.evaluator.Evaluate(&leaves[i]), i))
	}
	line[last] = best.index()
}

// bestLeaf is lastPly for leaves that have been made.
func (w *worker[P]) bestLeaf(parent *P, leaves []P, beta game.Value) game.Value {
	if w.batch != nil {
		// Vector code may score a few leaves past a cutoff. Their values are
		// never read, and they are not counted.
		values := w.scratch(len(leaves))
		at := w.batch.EvaluateUntil(values, leaves, -beta)
		// Unscored is below every value, so the batch stops at any leaf that it
		// cannot score. Then the leaves are taken one by one instead.
		if best := -values[at]; best != -game.Unscored {
			visited := len(leaves)
			if best >= beta {
				visited = at + 1
			}
			w.Nodes += uint64(visited)
			w.evaluations++
			w.pv.only(w.ply-1, at)
			return best
		}
	}
	return w.bestLeafOneByOne(parent, leaves, beta)
}

func (w *worker[P]) bestLeafOneByOne(parent *P, leaves []P, beta game.Value) game.Value {
	best := scoredMove(math.MinInt64)
	for i := 0; i < len(leaves) && best.value() < beta; i++ {
		w.Nodes++
		value := w.leafValue(&leaves[i])
		if w.turnPasses(parent, &leaves[i]) {
			value = -value
		}
		best = max(best, newScoredMove(value, i))
	}
	w.pv.only(w.ply-1, best.index())
	return best.value()
}

// scratch returns room for n values, good until the next call.
func (w *worker[P]) scratch(n int) []game.Value {
	if n > len(w.values) {
		w.values = make([]game.Value, 2*n)
	}
	return w.values[:n]
}
