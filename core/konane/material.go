package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// The evaluation "material" is own stones minus enemy stones.
type (
	smallMaterial struct{ smallEvaluation }
	largeMaterial struct {
		largeEvaluation
		height int
	}
)

func newSmallMaterial(g *SmallGame) game.Evaluator[SmallPosition] {
	return &smallMaterial{smallEvaluation{Rules: g}}
}

func newLargeMaterial(g *LargeGame) game.Evaluator[LargePosition] {
	return &largeMaterial{largeEvaluation{Rules: g}, g.size.Height}
}

func (*smallMaterial) Evaluate(p *SmallPosition) game.Value {
	return game.Value(smallLead(p.stones, p.colour))
}

func (e *largeMaterial) Evaluate(p *LargePosition) game.Value {
	lead := 0
	for row, stones := range p.rows[:e.height] {
		lead += rowLead(stones, p.colourOf(row))
	}
	return game.Value(lead)
}

// smallLead returns how many more of cells lie on colour than off it. It needs only
// one count: with the 32 bits off the colour inverted, that gives on + (32 - off).
func smallLead(cells, colour uint64) int { return bits.OnesCount64(cells^^colour) - 32 }

// rowLead is [smallLead] for one row of a large board.
func rowLead(cells, colour uint32) int { return bits.OnesCount32(cells^^colour) - 16 }
