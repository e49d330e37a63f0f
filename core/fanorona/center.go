package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// The evaluation "center" is material, and in the endgame also control of the
// centre and of the strong points, from which a stone has eight ways to step.
const (
	centerStone   = 16
	centerPoint   = 2
	centerStrong  = 1
	endgameStones = 15
)

type center struct{ regions }

// regions are the parts of a board that evaluations tell apart.
type regions struct {
	inner  uint64 // all but the rim
	strong uint64 // the inner points with diagonals
	middle uint64 // the inner points within a step of the middle one
}

func newRegions(g *Game) (r regions) {
	mid := game.Cell{Row: g.size.Height / 2, Col: g.size.Width / 2}
	for at, c := range g.size.Cells() {
		if c.Row == 0 || c.Col == 0 || c.Row == g.size.Height-1 || c.Col == g.size.Width-1 {
			continue
		}
		r.inner |= 1 << at
		if c.Even() {
			r.strong |= 1 << at
		}
		if max(c.Row-mid.Row, mid.Row-c.Row, c.Col-mid.Col, mid.Col-c.Col) <= 1 {
			r.middle |= 1 << at
		}
	}
	return r
}

func newCenter(g *Game) game.Evaluator[Position] { return &center{newRegions(g)} }

// Unit implements [game.Scaled].
func (*center) Unit() game.Value { return centerStone }

func (e *center) Evaluate(p *Position) game.Value {
	value := centerStone * lead(p.own, p.foe)
	if bits.OnesCount64(p.own|p.foe) <= endgameStones {
		value += centerPoint*lead(p.own&e.middle, p.foe&e.middle) + centerStrong*lead(p.own&e.strong, p.foe&e.strong)
	}
	return game.Value(value)
}
