package konane

import "github.com/plybench/plybench/core/game"

// The evaluation "movable" is own stones that can jump minus enemy stones that can.
type (
	smallMovable struct {
		smallEvaluation
		fits smallFits
	}
	largeMovable struct {
		largeEvaluation
		game *LargeGame
	}
)

func newSmallMovable(g *SmallGame) game.Evaluator[SmallPosition] {
	return &smallMovable{smallEvaluation{Rules: g}, g.fits}
}

func newLargeMovable(g *LargeGame) game.Evaluator[LargePosition] {
	return &largeMovable{largeEvaluation{Rules: g}, g}
}

func (e *smallMovable) Evaluate(p *SmallPosition) game.Value {
	return game.Value(smallLead(e.fits.hops(p.stones).jumpers(p.stones), p.colour))
}

func (e *smallMovable) EvaluateUntil(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	return game.EvaluateEach(values, siblings, floor, func(p *SmallPosition) game.Value {
		jumpers := e.fits.hops(p.stones).jumpers(p.stones)
		return unscoredUnless(game.Value(smallLead(jumpers, p.colour)), jumpers&p.colour != 0)
	})
}

func (e *largeMovable) Evaluate(p *LargePosition) game.Value {
	lead := 0
	for row := range e.game.size.Height {
		lead += rowLead(e.game.hops(p, row).jumpers(p.rows[row]), p.colourOf(row))
	}
	return game.Value(lead)
}
