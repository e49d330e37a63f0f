package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/builtin"
)

// material is own stones minus enemy stones.
type material struct {
	builtin.Evaluation[Position]
	game *Game
}

func newMaterial(g *Game) game.Evaluator[Position] {
	return &material{builtin.Evaluation[Position]{Rules: g}, g}
}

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

// Bound implements [game.Bounder]. A move never loses the mover a stone, and a paika gains none.
func (e *material) Bound(p *Position, earlier []Position, alpha, beta game.Value) (game.Value, bool) {
	g, now := e.game, game.Value(lead(p.own, p.foe))
	low, high := now, now
	if p.turn.paikas() >= shortestCycle-1 {
		if g.Drawn(p, earlier) {
			return 0, false
		}
		if p.mayStepIntoADraw(earlier) {
			low, high = min(now, 0), max(now, 0)
		}
	}
	if low >= beta {
		return low, g.canStep(p)
	}
	if g.captors(p.own, p.foe) != 0 {
		return now + 1, now+1 >= beta
	}
	// One step cannot block an opponent that has two points to step to.
	room := g.beside(p.foe) &^ (p.own | p.foe)
	return high, high <= alpha && room&(room-1) != 0 && g.canStep(p)
}

// BoundAt implements [game.DeepBounder], for two plies. A reply never wins the mover a stone, so it gets no more than its own move takes.
func (e *material) BoundAt(p *Position, earlier []Position, depth int, alpha, _ game.Value) (game.Value, bool) {
	g, now, paikas := e.game, game.Value(lead(p.own, p.foe)), p.turn.paikas()
	if depth != 2 || now > alpha {
		return 0, false
	}
	if captors := g.captors(p.own, p.foe); captors != 0 {
		if now == alpha || !g.everyChainIsATurn() {
			return 0, false
		}
		own := bits.OnesCount64(p.own)
		fewest := g.scan(p, captors, max(own-int(alpha)-1, 0)).fewest
		return game.Value(own - fewest), fewest > 0 && game.Value(own-fewest) <= alpha && !g.Drawn(p, earlier)
	}
	// The opponent needs a point to step to after the mover's step. To be sure of
	// avoiding a draw it needs one more for each earlier placing of its stones.
	needed := 2
	if paikas+2 >= shortestCycle && alpha >= 0 {
		now = max(now, 0)
	} else if paikas+2 >= shortestCycle {
		if needed += (paikas + 1) / 2; paikas+2 > maxPaikas || p.mayStepIntoADraw(earlier) || g.Drawn(p, earlier) {
			return 0, false
		}
	}
	return now, bits.OnesCount64(g.beside(p.foe)&^(p.own|p.foe)) >= needed && g.canStep(p)
}

// mayStepIntoADraw is false only if no paika from p is drawn.
func (p *Position) mayStepIntoADraw(earlier []Position) bool {
	paikas := p.turn.paikas()
	for back := shortestCycle - 1; back <= min(paikas, len(earlier)); back++ {
		q := &earlier[len(earlier)-back]
		own, foe := q.own, q.foe
		if back%2 == 1 {
			own, foe = foe, own
		}
		if foe == p.foe && bits.OnesCount64(own^p.own) == 2 {
			return true
		}
	}
	return paikas >= maxPaikas
}

// lead returns how many more points own has than foe.
func lead(own, foe uint64) int { return bits.OnesCount64(own) - bits.OnesCount64(foe) }
