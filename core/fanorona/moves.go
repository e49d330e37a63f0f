package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// Successors implements [game.Game]. Stones move in row-major order. A stone's
// approaches come before its withdrawals, a turn that stops early comes before
// those that go on from there, and a pass comes last.
func (g *Game) Successors(dst []Position, p *Position) []Position {
	if p.turn.onward() != 0 {
		dst = g.appendSteps(dst, p, p.turn.captor(), p.turn.onward())
		if !g.rules.NoPass {
			dst = append(dst, p.passed())
		}
		return dst
	}
	captors := g.captors(p.own, p.foe)
	if captors == 0 {
		return g.appendPaikas(dst, p)
	}
	if g.rules.Steps {
		for ; captors != 0; captors &= captors - 1 {
			dst = g.appendSteps(dst, p, lowest(captors), g.firstCaptures(p, lowest(captors)))
		}
		return dst
	}
	c := chains{out: dst, next: p.turn.afterCapture(), mayStop: !g.rules.NoPass}
	for ; captors != 0; captors &= captors - 1 {
		at := lowest(captors)
		c.fellows = p.own ^ captors&-captors
		c.follow(g, &g.captures[at], g.firstCaptures(p, at), p.own, p.foe)
	}
	return c.out
}

func lowest(points uint64) uint8 { return uint8(bits.TrailingZeros64(points)) & 63 }

func (c captures) first() int { return bits.TrailingZeros16(uint16(c)) & 15 }

func (g *Game) firstCaptures(p *Position, at uint8) captures {
	return g.capturesAround(at, p.own, p.foe) & g.possible[at&63]
}

// chains collects whole turns.
type chains struct {
	out     []Position
	fellows uint64 // the mover's stones other than the captor
	next    turnState
	mayStop bool
}

// follow adds every turn that goes on from a point by one of ways. blocked holds
// the captor's fellows and the points that it has stood on.
func (ch *chains) follow(g *Game, from *[16]capture, ways captures, blocked, foe uint64) {
	for ways != 0 {
		c := &from[ways.first()]
		ways &= ways - 1
		left := c.survivors(foe)
		// This is capturesAround, which is too long to be inlined. It need not wait for left: see [chainQueue.count].
		room, near := bits.RotateLeft64(^(blocked|foe), -int(c.to)), bits.RotateLeft64(foe, -int(c.to))
		onward := g.roomAhead.lookup(room) & (g.foeAhead.lookup(near) | g.foeBehind.lookup(near)) & c.allowed
		if ch.mayStop || onward == 0 {
			ch.out = append(ch.out, Position{own: left, foe: ch.fellows | c.landing, turn: ch.next})
		}
		switch {
		case onward == 0:
		case ways == 0: // this was the last way from here, so loop instead of recursing
			from, ways, blocked, foe = c.onward, onward, blocked|c.landing, left
		default:
			ch.follow(g, c.onward, onward, blocked|c.landing, left)
		}
	}
}

func (g *Game) appendSteps(dst []Position, p *Position, at uint8, ways captures) []Position {
	for ; ways != 0; ways &= ways - 1 {
		dst = append(dst, g.captured(p, at, ways.first()))
	}
	return dst
}

// captured returns the position after one capturing step: in mid-turn if the
// captor can go on, and otherwise with the opponent to move.
func (g *Game) captured(p *Position, at uint8, way int) Position {
	c := &g.captures[at&63][way&15]
	from := uint64(1) << (at & 63)
	q := Position{own: p.own ^ from ^ c.landing, foe: c.survivors(p.foe), trail: from, turn: p.turn}
	if p.turn.onward() != 0 {
		q.trail |= p.trail
	}
	onward := g.capturesAround(c.to, q.own|q.trail, q.foe) & c.allowed
	if onward == 0 {
		return q.passed()
	}
	q.turn = midTurn(p.turn.mover(), c.to, onward)
	return q
}

// passed returns the position in which the captor's turn has ended.
func (p *Position) passed() Position {
	return Position{own: p.foe, foe: p.own, turn: p.turn.afterCapture()}
}

func (g *Game) appendPaikas(dst []Position, p *Position) []Position {
	own, foe := p.own, p.foe
	turn := p.turn.afterPaika()
	trail := p.trail + p.colouredHash() // a sum, as a repetition does not depend on the order of the boards
	empty := ^(own | foe)
	for movers := own & g.beside(empty); movers != 0; movers &= movers - 1 {
		others := own ^ movers&-movers
		for targets := g.joined[lowest(movers)] & empty; targets != 0; targets &= targets - 1 {
			dst = append(dst, Position{foe, others | targets&-targets, trail, turn})
		}
	}
	return dst
}

// colouredHash is a key of where the stones stand, whoever is to move.
func (p *Position) colouredHash() uint64 {
	if p.turn.mover() == game.Dark {
		return boardHash(p.own, p.foe)
	}
	return boardHash(p.foe, p.own)
}

// canStep reports whether the side to move has a stone beside an empty point.
func (g *Game) canStep(p *Position) bool {
	return g.canStepRight(p) || g.beside(p.own)&^(p.own|p.foe) != 0
}

// canStepRight reports whether the side to move can step to the right. It is a quick
// first test for canStep, as it holds in nearly every position.
func (g *Game) canStepRight(p *Position) bool {
	return p.own&g.axes[0].pair&^((p.own|p.foe)>>1) != 0
}
