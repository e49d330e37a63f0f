package fanorona

import (
	"math"
	"math/bits"
)

// ProofSizes implements [game.ProofGuide]. It goes by the stones that are left after the mover's largest capture,
// and by the moves that a loss has to answer. The weights gave the fewest nodes on boards from 7x3 to 7x5.
func (g *Game) ProofSizes(p *Position) (toWin, toLose float32) {
	var turns scanned
	if captors := g.captors(p.own, p.foe); captors != 0 {
		turns = g.scan(p, captors, 0)
	} else {
		turns, toWin, toLose = scanned{g.countPaikas(p), bits.OnesCount64(p.foe)}, 1, 0.5
	}
	if turns.fewest == 0 {
		return -40, 40
	}
	own, foe := log2(1+bits.OnesCount64(p.own)), log2(1+turns.fewest)
	return toWin + 1 + 2.8*foe - 2.2*own, toLose + 1.9*own - 3*foe + 1.5*log2(1+turns.turns)
}

// log2 is the logarithm of n to base 2, give or take 0.09.
func log2(n int) float32 { return float32(math.Float32bits(float32(n)))/(1<<23) - 127 }
