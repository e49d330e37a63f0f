package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// The evaluation "mobility" is own jumps minus enemy jumps. Each stopping point
// counts, and removals do not.
type (
	smallMobility struct {
		smallEvaluation
		game *SmallGame
		fits smallFits
	}
	largeMobility struct {
		largeEvaluation
		game *LargeGame
	}
)

func newSmallMobility(g *SmallGame) game.Evaluator[SmallPosition] {
	return &smallMobility{smallEvaluation{Rules: g}, g, g.fits}
}

func newLargeMobility(g *LargeGame) game.Evaluator[LargePosition] {
	e := largeMobility{largeEvaluation{Rules: g}, g}
	if max(g.size.Width, g.size.Height) <= maxLookupSide {
		return newLookupMobility(e)
	}
	return &e
}

func (e *smallMobility) Evaluate(p *SmallPosition) game.Value {
	lead, _ := e.score(p)
	return lead
}

func (e *smallMobility) score(p *SmallPosition) (lead game.Value, canJump bool) {
	across, acrossLong := spans(p.stones, e.fits.across, 1)
	along, alongLong := spans(p.stones, e.fits.down, smallSide)
	return game.Value(smallLead(across, p.colour) + smallLead(acrossLong, p.colour) +
		smallLead(along, p.colour) + smallLead(alongLong, p.colour)), (across|along)&p.colour != 0
}

// Refute implements [game.Refuter]. It finds the jump that would be the opponent's best if it were to move
// now, and makes that after each move that leaves its cells alone.
func (e *smallMobility) Refute(values []game.Value, leaves []SmallPosition, p *SmallPosition, children []SmallPosition) []game.Value {
	if e.game.nearlyFull(p) || min(cap(values), cap(leaves)) < mostSmallJumps {
		return nil
	}
	values, leaves = values[:mostSmallJumps], leaves[:mostSmallJumps]
	n := e.game.jumps((*[mostSmallJumps]SmallPosition)(leaves), &SmallPosition{p.stones, ^p.colour})
	if n == 0 {
		return nil
	}
	changes := leaves[e.EvaluateUntil(values[:n], leaves[:n], game.Unscored-1)].stones ^ p.stones
	cells := changes | changes<<1&(changes>>1) | changes<<smallSide&(changes>>smallSide) // with those that a long jump passes through
	values, leaves = values[:len(children)], leaves[:len(children)]
	for i, child := range children {
		stones := child.stones ^ changes
		if (child.stones^p.stones)&cells != 0 {
			stones = 0 // which has no jump, and so is not scored
		}
		leaves[i] = SmallPosition{stones, p.colour}
	}
	e.EvaluateUntil(values, leaves, game.Unscored-1)
	return values
}

// evaluatePortable is the portable twin of the vector code.
func (e *smallMobility) evaluatePortable(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	return game.EvaluateEach(values, siblings, floor, func(p *SmallPosition) game.Value {
		return unscoredUnless(e.score(p))
	})
}

// bestLeafPortable is the portable twin of the vector code. It makes its jumps as jumpsPortable does.
func (e *smallMobility) bestLeafPortable(p *SmallPosition, enough game.Value) (best game.Value, scored, successors int) {
	set, rest := e.fits.hops(p.stones).inOrder(p.stones & p.colour)
	table, next := &e.game.hops[p.colour&1], ^p.colour
	best = -game.Infinity
	for half := range table {
		for hops := &table[half]; set != 0; set &= set - 1 {
			for h, stones := &hops[bits.TrailingZeros64(set)], p.stones; ; h = h.next {
				stones ^= h.changes
				// This is score, written out to spare a call at every leaf.
				across, acrossLong := spans(stones, e.fits.across, 1)
				along, alongLong := spans(stones, e.fits.down, smallSide)
				if (across|along)&next == 0 {
					return 0, 0, 0
				}
				scored++
				best = max(best, -game.Value(smallLead(across, next)+smallLead(acrossLong, next)+smallLead(along, next)+smallLead(alongLong, next)))
				if best >= enough {
					return best, scored, int(e.fits.countPortable([]SmallPosition{*p}))
				}
				if stones&h.ahead != h.victim {
					break
				}
			}
		}
		set = rest
	}
	return best, scored, scored
}

func (e *largeMobility) Evaluate(p *LargePosition) game.Value {
	own, foe := e.game.countJumps(p)
	return game.Value(own - foe)
}

// evaluatePortable is the portable twin of the vector code.
func (e *largeMobility) evaluatePortable(values []game.Value, siblings []LargePosition, floor game.Value) int {
	return game.EvaluateEach(values, siblings, floor, func(p *LargePosition) game.Value {
		own, foe := e.game.countJumps(p)
		return unscoredUnless(game.Value(own-foe), own > 0)
	})
}

// unscoredUnless leaves a side with no jump to the search, which asks the rules
// whether it has lost or has a removal to make.
func unscoredUnless(value game.Value, canJump bool) game.Value {
	if canJump {
		return value
	}
	return game.Unscored
}
