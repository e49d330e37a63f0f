package fanorona

import "math/bits"

// Count implements [game.Counter].
func (g *Game) Count(siblings []Position) uint64 {
	if !g.everyChainIsATurn() {
		return g.countByMaking(siblings)
	}
	var batch [batchSize]source
	n, waiting := 0, 0
	for i := range siblings {
		p := &siblings[i]
		captors := g.captors(p.own, p.foe)
		if captors == 0 {
			n += g.countPaikas(p)
		} else {
			batch[waiting] = source{p.own, p.foe, captors}
			waiting++
		}
		if waiting == len(batch) || i == len(siblings)-1 {
			n += g.countTurns(batch[:waiting])
			waiting = 0
		}
	}
	return uint64(n)
}

func (g *Game) countByMaking(siblings []Position) (n uint64) {
	var scratch [32]Position
	for i := range siblings {
		n += uint64(len(g.Successors(scratch[:0], &siblings[i])))
	}
	return n
}

// source is a position in which the mover can capture, and the stones that can.
type source struct{ own, foe, captors uint64 }

// batchSize is how many sources are counted together.
const batchSize = 4

func (g *Game) countPortable(batch []source) int {
	var queue chainQueue
	for _, s := range batch {
		queue.addFirst(g, s)
	}
	return queue.count(g)
}

func (g *Game) countPaikas(p *Position) (n int) {
	empty := ^(p.own | p.foe)
	for i := range g.axes {
		a := &g.axes[i]
		n += bits.OnesCount64((p.own&(empty>>(a.shift&63)) | empty&(p.own>>(a.shift&63))) & a.pair)
	}
	return n
}
