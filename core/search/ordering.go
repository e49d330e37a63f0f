package search

import "github.com/plybench/plybench/core/game"

// Moves are tried in order of
//
//	(evaluation + the hint's bias) * unitWeight + history
//
// where the first two are in units of the evaluation, such as stones. History is a
// record of how often moves with the same label have failed high. It stays within maxHistory
// of zero, so it can outweigh a difference of a few units and no more.
const (
	unitWeight = 256
	maxHistory = 512
)

// historyLabels is how many labels history tells apart.
const historyLabels = 1 << 12

// ordering is what one thread knows about which moves to try first.
type ordering[P any] struct {
	hinter     game.Hinter[P] // nil if the game is not one
	unit       game.Value     // of the evaluation
	weight     game.Value     // of one point of the evaluation
	biasWeight game.Value     // of one unit of a hint
	history    [historyLabels]int16
	// The score and hint of each position on the worker's stack, at the same index.
	scored []scoredMove
	hints  []game.Hint
}

func (o *ordering[P]) init(p config[P]) {
	o.hinter, _ = p.game.(game.Hinter[P])
	o.unit, o.biasWeight = 1, unitWeight
	if scaled, ok := p.evaluator.(game.Scaled); ok {
		o.unit = min(max(1, scaled.Unit()), game.Infinity-game.Won)
	}
	o.weight = max(1, unitWeight/o.unit)
	o.scored, o.hints = make([]scoredMove, stackReserve), make([]game.Hint, stackReserve)
}

func (o *ordering[P]) clearHistory() { clear(o.history[:]) }

// safeLead is by how many units of the evaluation a move must pass beta to be likely to survive one reply.
const safeLead = 4

// worthOrdering reports whether ordering the moves of n should save more than it costs. At an all-node the order
// hardly matters, and just above bounds that the evaluator can prove, to search a move costs no more than to score it.
func (s *pvs[P]) worthOrdering(n *node, depth int) bool {
	switch {
	case s.selective: // it needs the order to reduce the late moves
		return !n.allNode || depth >= minReduceDepth
	case n.allNode:
		return depth > 4
	}
	return s.bounder == nil || depth > 2
}

// scoreMoves returns a score and a hint for each child of the current node, in the order of children.
func (w *worker[P]) scoreMoves(o *ordering[P], parent *P, children []P, without Technique) ([]scoredMove, []game.Hint) {
	end := max(len(w.stack), len(children))
	if end > len(o.scored) {
		// Nothing need be copied: the nodes above still hold slices of the old arrays.
		o.scored, o.hints = make([]scoredMove, 2*end), make([]game.Hint, 2*end)
	}
	scored, hints := o.scored[end-len(children):end], o.hints[end-len(children):end]
	if o.hinter != nil {
		o.hinter.Hint(hints, parent, children)
	}
	if without&Ordering != 0 {
		for i, hint := range hints {
			scored[i] = newScoredMove(game.Value(o.history[hint.Label%historyLabels]), i)
		}
		return scored, hints
	}
	values, weight := w.staticEvals(parent, children)[:len(hints)], o.weight
	for i, hint := range hints {
		scored[i] = newScoredMove(game.Value(hint.Bias)*o.biasWeight+game.Value(o.history[hint.Label%historyLabels])-values[i]*weight, i)
	}
	return scored, hints
}

// staticEvals evaluates each child, for the opponent of the parent's mover, without searching it.
// The values only order moves, so they count neither as nodes nor as evaluations.
func (w *worker[P]) staticEvals(parent *P, children []P) []game.Value {
	values := w.scratch(len(children))
	if w.batch != nil {
		lowest := w.batch.EvaluateUntil(values, children, game.Unscored-1) // a floor that no value reaches
		if values[lowest] != game.Unscored {
			return values
		}
	}
	for i, value := range values {
		child := &children[i]
		if w.batch == nil || value == game.Unscored {
			value = -game.Won
			if w.game.Outcome(child) != game.Loss {
				value = w.evaluator.Evaluate(child)
			}
		}
		if !w.turnPasses(parent, child) {
			value = -value
		}
		values[i] = value
	}
	return values
}

// updateHistory raises the history of the last move tried, which failed high, and lowers that
// of the moves before it, which did not. Each goes a share of the way to its limit,
// so old cutoffs fade, and the share is larger for a deeper search.
func (s *pvs[P]) updateHistory(tried []scoredMove, hints []game.Hint, depth int) {
	o := &s.order
	if o.hinter == nil || s.without&History != 0 {
		return
	}
	const whole = 512
	share := min(depth*depth, whole/2)
	for i, r := range tried {
		applyBonus(&o.history[hints[r.index()].Label%historyLabels], i == len(tried)-1, share, whole)
	}
}

// applyBonus moves a history share/whole of the way to its upper limit if the move succeeded, and else to its lower one.
func applyBonus(history *int16, succeeded bool, share, whole int) {
	target := -maxHistory
	if succeeded {
		target = maxHistory
	}
	*history += int16((target - int(*history)) * share / whole)
}
