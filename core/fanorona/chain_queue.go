package fanorona

import "math/bits"

// chain is a turn that can go on from a point by one of ways. blocked is as in [chains.follow].
type chain struct{ blocked, foe, at, ways uint64 } // whole words are the quickest to index and to copy

const queueSize = 16

// chainQueue is a ring of chains that have yet to be followed.
type chainQueue struct {
	chains [queueSize]chain
	tail   uint
	turns  int // of the chains that have been followed already
}

func (q *chainQueue) add(g *Game, c chain) {
	if q.tail == queueSize/2 {
		q.count(g)
	}
	q.chains[q.tail%queueSize] = c
	q.tail++
}

// addFirst adds the first step of each captor.
func (q *chainQueue) addFirst(g *Game, s source) {
	for empty := ^(s.own | s.foe); s.captors != 0; s.captors &= s.captors - 1 {
		if q.tail == queueSize/2 {
			q.count(g)
		}
		at := lowest(s.captors)
		room, near := bits.RotateLeft64(empty, -int(at)), bits.RotateLeft64(s.foe, -int(at))
		c := &q.chains[q.tail%queueSize]
		c.blocked, c.foe, c.at = s.own, s.foe, uint64(at)
		c.ways = uint64(g.roomAhead.lookup(room) & (g.foeAhead.lookup(near) | g.foeBehind.lookup(near)) & g.possible[at])
		q.tail++
	}
}

// count empties q, and returns the turns that go on from all the chains that it was given. Taking them breadth first
// needs no branch that depends on a capture, which the processor could not predict.
func (q *chainQueue) count(g *Game) int {
	head, tail, turns := uint(0), q.tail, q.turns
	for ; head != tail; turns++ {
		from := &q.chains[head%queueSize]
		blocked, foe, ways := from.blocked, from.foe, from.ways
		c := &g.captures[from.at&63][captures(ways).first()]
		ways &= ways - 1
		from.ways, head = ways, head+uint((ways-1)>>63)
		// The stones that a step takes lie on its own line, where the next can take none.
		room, near := bits.RotateLeft64(^(blocked|foe), -int(c.to)), bits.RotateLeft64(foe, -int(c.to))
		onward := uint64(g.roomAhead.lookup(room) & (g.foeAhead.lookup(near) | g.foeBehind.lookup(near)) & c.allowed)
		next := &q.chains[tail%queueSize]
		next.ways, next.at, next.blocked = onward, uint64(c.to), blocked|c.landing
		next.foe = c.survivors(foe)
		if tail += uint(-onward >> 63); tail-head == queueSize {
			tail--
			turns += (&chainQueue{chains: [queueSize]chain{*next}, tail: 1}).count(g)
		}
	}
	q.tail, q.turns = 0, turns
	return turns
}
