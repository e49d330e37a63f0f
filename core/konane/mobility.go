package konane

import "github.com/plybench/plybench/core/game"

// The evaluation "mobility" is own jumps minus enemy jumps. Each stopping point
// counts, and removals do not.
type (
	smallMobility struct{ fits smallFits }
	largeMobility struct{ game *LargeGame }
)

func newSmallMobility(g *SmallGame) game.Evaluator[SmallPosition] { return &smallMobility{g.fits} }
func newLargeMobility(g *LargeGame) game.Evaluator[LargePosition] { return &largeMobility{g} }

func (e *smallMobility) Evaluate(p *SmallPosition) game.Value {
	lead, _ := e.score(p)
	return lead
}

func (e *smallMobility) score(p *SmallPosition) (lead game.Value, canJump bool) {
	across, acrossLong := spans(p.stones, e.fits.across, 1)
	along, alongLong := spans(p.stones, e.fits.down, SmallSide)
	return game.Value(smallLead(across, p.colour) + smallLead(acrossLong, p.colour) +
		smallLead(along, p.colour) + smallLead(alongLong, p.colour)), (across|along)&p.colour != 0
}

// evaluateEach is the portable twin of the vector code.
func (e *smallMobility) evaluateEach(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	return game.EvaluateEach(values, siblings, floor, func(p *SmallPosition) game.Value {
		return unscoredUnless(e.score(p))
	})
}

func (e *largeMobility) Evaluate(p *LargePosition) game.Value {
	own, foe := e.game.countJumps(p)
	return game.Value(own - foe)
}

// evaluateEach is the portable twin of the vector code.
func (e *largeMobility) evaluateEach(values []game.Value, siblings []LargePosition, floor game.Value) int {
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
