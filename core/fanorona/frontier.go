package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// BestLeaf implements [game.Frontier], where the mover captures.
func (e *material) BestLeaf(p *Position, enough game.Value, inOrder bool) (best game.Value, scored, successors int) {
	g := e.game
	captors := g.captors(p.own, p.foe)
	if captors == 0 || !g.everyChainIsATurn() || p.turn.paikas() >= shortestCycle {
		return 0, 0, 0
	}
	own := bits.OnesCount64(p.own)
	few, stop := max(own-int(enough), 0), 0
	if !inOrder {
		stop = few
	}
	var met, all scanned
	if inOrder && few > 0 && !vectors {
		var rest chainQueue
		met = g.scanInOrder(p, captors, few, &rest)
		all = scanned{met.turns + rest.count(g), met.fewest}
	} else {
		all = g.scan(p, captors, stop)
		if met = all; inOrder && all.fewest <= few {
			met = g.scanInOrder(p, captors, few, nil)
		}
	}
	if all.fewest == 0 {
		return 0, 0, 0
	}
	return game.Value(own - met.fewest), met.turns, all.turns
}

// everyChainIsATurn reports whether a ply is a turn that may stop after any capture, which is what a scan counts.
func (g *Game) everyChainIsATurn() bool { return !g.rules.Steps && !g.rules.NoPass }

// scanned is what the turns of a side that can capture come to, without their being made.
type scanned struct {
	turns int
	// fewest is the least that a turn leaves the opponent in stones, or 0 if one leaves it no move.
	fewest int
}

// inOrderScan follows the turns from one position in the order of the rules, until one leaves
// the opponent few enough stones.
type inOrderScan struct {
	scanned
	few     int
	fellows uint64 // the mover's stones other than the captor
}

// scanInOrder adds to rest, unless that is nil, the turns that it does not come to.
func (g *Game) scanInOrder(p *Position, captors uint64, few int, rest *chainQueue) scanned {
	s := inOrderScan{scanned: scanned{fewest: maxPoints}, few: few}
	for ; captors != 0 && s.fewest > few; captors &= captors - 1 {
		at := lowest(captors)
		s.fellows = p.own ^ captors&-captors
		s.follow(g, at, g.firstCaptures(p, at), p.own, p.foe, rest)
	}
	if rest != nil {
		rest.addFirst(g, source{p.own, p.foe, captors})
	}
	return s.scanned
}

// follow counts every turn that goes on from a point by one of ways, until one leaves few enough
// stones. It is a copy of [chains.follow] that makes no positions, so change the two together.
func (s *inOrderScan) follow(g *Game, at uint8, ways captures, blocked, foe uint64, rest *chainQueue) {
	for ways != 0 && s.fewest > s.few {
		c := &g.captures[at&63][ways.first()]
		ways &= ways - 1
		left := c.survivors(foe)
		s.turns++
		s.fewest = min(s.fewest, bits.OnesCount64(left))
		// This is capturesAround, which is too long to be inlined. It need not wait for left: see [chainQueue.count].
		room, near := bits.RotateLeft64(^(blocked|foe), -int(c.to)), bits.RotateLeft64(foe, -int(c.to))
		onward := g.roomAhead.lookup(room) & (g.foeAhead.lookup(near) | g.foeBehind.lookup(near)) & c.allowed
		// This is !canStep for the opponent, written out as there is no position to give it. The quick
		// first test takes the captor's trail for occupied, which only leaves more to the second.
		if left&g.axes[0].pair&^((blocked|left|c.landing)>>1) == 0 && g.beside(left)&^(left|s.fellows|c.landing) == 0 {
			s.fewest = 0
		}
		switch {
		case onward == 0:
		case ways == 0:
			at, ways, blocked, foe = c.to, onward, blocked|c.landing, left
		default:
			s.follow(g, c.to, onward, blocked|c.landing, left, rest)
		}
	}
	if ways != 0 && rest != nil {
		rest.add(g, chain{blocked, foe, uint64(at), uint64(ways)})
	}
}
