package search

import "github.com/plybench/plybench/core/game"

// A move's rank is its evaluation and its hint's bias, at unitWeight a unit,
// plus its history, which stays within maxHistory. So history can outweigh a
// difference of a few stones or moves, and no more.
const (
	unitWeight = 256
	maxHistory = 1024
)

// historyLabels is how many labels history tells apart.
const historyLabels = 1 << 12

// ordering is what one thread knows about which moves to try first.
type ordering[P any] struct {
	hinter  game.Hinter[P] // nil if the game is not one
	weight  game.Value     // of one point of the evaluation
	history [historyLabels]int16
	ranks   []ranked    // beside the walker's stack
	hints   []game.Hint // likewise
}

func (o *ordering[P]) init(p problem[P]) {
	o.hinter, _ = p.game.(game.Hinter[P])
	o.weight = unitWeight
	if scaled, ok := p.evaluator.(game.Scaled); ok {
		o.weight = max(1, unitWeight/max(1, scaled.Unit()))
	}
	o.ranks, o.hints = make([]ranked, stackReserve), make([]game.Hint, stackReserve)
}

func (o *ordering[P]) forget() { clear(o.history[:]) }

// rankMoves ranks the children of the current node, and returns the ranks by child.
func (s *pvs[P]) rankMoves(parent *P, children []P) ([]ranked, []game.Hint) {
	o, end := &s.order, len(s.stack)
	if end > len(o.ranks) { // nodes higher up keep the old arrays
		o.ranks, o.hints = make([]ranked, 2*end), make([]game.Hint, 2*end)
	}
	ranks, hints := o.ranks[end-len(children):end], o.hints[end-len(children):end]
	if o.hinter != nil {
		o.hinter.Hint(hints, parent, children)
	}
	if s.without&Ordering != 0 {
		for i, hint := range hints {
			ranks[i] = rank(game.Value(o.history[hint.Label%historyLabels]), i)
		}
		return ranks, hints
	}
	for i, value := range s.glance(parent, children) {
		hint := hints[i]
		ranks[i] = rank(value*o.weight+game.Value(hint.Bias)*unitWeight+game.Value(o.history[hint.Label%historyLabels]), i)
	}
	return ranks, hints
}

// glance returns a static opinion of each child, for the parent's mover. It
// only orders moves, so it counts neither as a visit nor as a guess.
func (s *pvs[P]) glance(parent *P, children []P) []game.Value {
	values := s.scratch(len(children))
	if s.batch != nil {
		s.batch.EvaluateUntil(values, children, game.Unscored-1)
	}
	for i, value := range values {
		child := &children[i]
		if s.batch == nil || value == game.Unscored {
			if value = -game.Won; s.game.Outcome(child) != game.Loss {
				value = s.evaluator.Evaluate(child)
			}
		}
		if s.turnPasses(parent, child) {
			value = -value
		}
		values[i] = value
	}
	return values
}

// rewardCut credits the last of the ranked moves tried, and debits those that
// failed before it. Deep cuts count for more, and old ones fade.
func (s *pvs[P]) rewardCut(tried []ranked, hints []game.Hint, depth int) {
	o := &s.order
	if o.hinter == nil || s.without&History != 0 {
		return
	}
	const whole = 512
	share := min(depth*depth, whole/2)
	for i, r := range tried {
		target := -maxHistory
		if i == len(tried)-1 {
			target = maxHistory
		}
		h := &o.history[hints[r.index()].Label%historyLabels]
		*h += int16((target - int(*h)) * share / whole)
	}
}
