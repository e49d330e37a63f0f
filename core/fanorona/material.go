package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// material is own stones minus enemy stones.
type material struct{ game *Game }

func newMaterial(g *Game) game.Evaluator[Position] { return &material{g} }

func (*material) Evaluate(p *Position) game.Value { return game.Value(lead(p.own, p.foe)) }

func (e *material) EvaluateUntil(values []game.Value, siblings []Position, floor game.Value) int {
	// Captures are compulsory, so the siblings are all captures or all paikas, and have
	// the same count of paikas. The side that moved has as many stones in each.
	g, mayBeDrawn := e.game, siblings[0].turn.paikas() >= shortestCycle
	foes := bits.OnesCount64(siblings[0].foe)
	return game.EvaluateEach(values[:len(siblings)], siblings, floor, func(p *Position) game.Value {
		if mayBeDrawn || !g.canStepRight(p) && !g.canStep(p) {
			return game.Unscored
		}
		return game.Value(bits.OnesCount64(p.own) - foes)
	})
}

// lead returns how many more points own has than foe.
func lead(own, foe uint64) int { return bits.OnesCount64(own) - bits.OnesCount64(foe) }
