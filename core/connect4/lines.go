package connect4

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/builtin"
)

// lines sums, over every line of four cells, the own stones in it minus the
// enemy's. So a stone is worth the number of lines through its cell.
type lines struct {
	builtin.Evaluation[Position]
	*geometry
	fewest uint8 // of the lines through any one cell
	// planes[i] holds the cells whose worth has bit i set. A cell is in at most 16 lines.
	planes [5]uint64
}

func newLines(g *rules) *lines {
	e := &lines{Evaluation: builtin.Evaluation[Position]{Rules: g}, geometry: &g.geometry}
	e.fewest = g.lines[0]
	for at, worth := range g.lines[:wordBits] {
		if g.cells>>at&1 != 0 {
			e.fewest = min(e.fewest, worth)
		}
		for i := range e.planes {
			e.planes[i] |= uint64(worth>>i&1) << at
		}
	}
	return e
}

func (e *lines) Evaluate(p *Position) game.Value { return e.lead(p.own, p.foe) }

func (e *lines) lead(own, foe uint64) game.Value {
	lead := 0
	for i := len(e.planes) - 1; i >= 0; i-- {
		lead = 2*lead + bits.OnesCount64(own&e.planes[i]) - bits.OnesCount64(foe&e.planes[i])
	}
	return game.Value(lead)
}

// EvaluateUntil implements [game.BatchEvaluator]. It scores the stones that the
// siblings share once, and then only the stone that each has besides.
func (e *lines) EvaluateUntil(values []game.Value, siblings []Position, floor game.Value) int {
	shared := sharedFoe(siblings)
	lead, winning := e.lead(siblings[0].own, shared), e.completions(shared)
	return game.EvaluateEach(values[:len(siblings)], siblings, floor, func(p *Position) game.Value {
		if p.foe&winning != 0 || p.own|p.foe == e.cells {
			return game.Unscored
		}
		return lead - game.Value(e.lines[bits.TrailingZeros64(p.foe^shared)])
	})
}

// BoundAt implements [game.DeepBounder], where the mover wins at once or cannot stop its opponent from doing so,
// and where even its best cell leaves it behind after a reply.
func (e *lines) BoundAt(p *Position, _ []Position, depth int, alpha, beta game.Value) (game.Value, bool) {
	stones := p.own | p.foe
	switch landings := e.landings(stones); {
	case landings == 0 || e.hasFour(p.foe):
		return 0, false
	case landings&e.completions(p.own) != 0:
		return game.Won - 1, game.Won-1 >= beta || game.Won-1 <= alpha
	case nonLosingMoves(landings, e.completions(p.foe)&^stones) == 0:
		return 2 - game.Won, 2-game.Won <= alpha || 2-game.Won >= beta
	case depth == 2 && bits.OnesCount64(e.cells&^stones) > depth:
		var most uint8
		for ; landings != 0; landings &= landings - 1 {
			most = max(most, e.lines[bits.TrailingZeros64(landings)])
		}
		limit := e.lead(p.own, p.foe) + game.Value(most-e.fewest)
		return limit, limit <= alpha
	}
	return 0, false
}
