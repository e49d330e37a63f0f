package search

import "github.com/plybench/plybench/core/game"

// Moves are tried in order of
//
//	(evaluation + the hint's bias) * unitWeight + history
//
// where the first two are in units of the evaluation, such as stones. History is a
// record of how often moves with the same label have cut. It stays within maxHistory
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
	// The rank and hint of each position on the walker's stack, at the same index.
	ranks []ranked
	hints []game.Hint
}

func (o *ordering[P]) init(p problem[P]) {
	o.hinter, _ = p.game.(game.Hinter[P])
	o.unit, o.biasWeight = 1, unitWeight
	if scaled, ok := p.evaluator.(game.Scaled); ok {
		o.unit = min(max(1, scaled.Unit()), game.Infinity-game.Won)
	}
	o.weight = max(1, unitWeight/o.unit)
	o.ranks, o.hints = make([]ranked, stackReserve), make([]game.Hint, stackReserve)
}

func (o *ordering[P]) forget() { clear(o.history[:]) }

// rankMoves returns a rank and a hint for each child of the current node, in the order of children.
func (w *walker[P]) rankMoves(o *ordering[P], parent *P, children []P, without Technique) ([]ranked, []game.Hint) {
	end := max(len(w.stack), len(children))
	if end > len(o.ranks) {
		// Nothing need be copied: the nodes above still hold slices of the old arrays.
		o.ranks, o.hints = make([]ranked, 2*end), make([]game.Hint, 2*end)
	}
	ranks, hints := o.ranks[end-len(children):end], o.hints[end-len(children):end]
	if o.hinter != nil {
		o.hinter.Hint(hints, parent, children)
	}
	if without&Ordering != 0 {
		for i, hint := range hints {
			ranks[i] = rank(game.Value(o.history[hint.Label%historyLabels]), i)
		}
		return ranks, hints
	}
	values, weight := w.glance(parent, children)[:len(hints)], o.weight
	for i, hint := range hints {
		ranks[i] = rank(game.Value(hint.Bias)*o.biasWeight+game.Value(o.history[hint.Label%historyLabels])-values[i]*weight, i)
	}
	return ranks, hints
}

// glance evaluates each child, for the opponent of the parent's mover, without searching it.
// The values only order moves, so they count neither as nodes nor as guesses.
func (w *walker[P]) glance(parent *P, children []P) []game.Value {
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

// rewardCut raises the history of the last move tried, which cut, and lowers that
// of the moves before it, which did not. Each goes a share of the way to its limit,
// so old cuts fade, and the share is larger for a deeper search.
func (s *pvs[P]) rewardCut(tried []ranked, hints []game.Hint, depth int) {
	o := &s.order
	if o.hinter == nil || s.without&History != 0 {
		return
	}
	const whole = 512
	share := min(depth*depth, whole/2)
	for i, r := range tried {
		nudge(&o.history[hints[r.index()].Label%historyLabels], i == len(tried)-1, share, whole)
	}
}

// nudge moves a history share/whole of the way to its upper limit if the move succeeded, and else to its lower one.
func nudge(history *int16, succeeded bool, share, whole int) {
	target := -maxHistory
	if succeeded {
		target = maxHistory
	}
	*history += int16((target - int(*history)) * share / whole)
}
