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
	// Siblings agree in their paikas, and the side that moved lost no stone.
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
