package fanorona

import "math/bits"

// scanByLength is the portable twin of the vector code. It takes the turns of one capture, then those
// of two and so on, and stops after the first length at which one leaves the opponent few stones or fewer.
// What a search visits depends on where a scan stops, so the two must stop at the same turn.
func (g *Game) scanByLength(p *Position, captors uint64, few int) scanned {
	if few <= 0 { // only the end of the game stops it, so any order will do
		return g.scanInOrder(p, captors, few, nil)
	}
	var s byLengthScan
	s.few, s.fewest, s.longest = few, maxPoints, maxPoints
	for rest := captors; rest != 0; rest &= rest - 1 {
		at := lowest(rest)
		s.follow(g, &g.captures[at], g.firstCaptures(p, at), p.own, p.foe, 0)
	}
	if s.fewest == 0 {
		return g.scanInOrder(p, captors, few, nil)
	}
	turns := 0
	for length := 0; length <= s.longest && s.turns[length&63] > 0; length++ {
		turns += int(s.turns[length&63])
	}
	return scanned{turns, s.fewest}
}

// byLengthScan goes depth first, which needs no buffer of chains, and leaves out the turns that
// are longer than one which it knows to be enough.
type byLengthScan struct {
	few int
	// fewest is as in scanned, but is 0 whenever the opponent might be left with no step to the right.
	fewest int
	// A length is counted from 0, for one capture. longest is that of the shortest turn which is enough.
	longest int
	turns   [maxPoints + 1]uint32 // by length
}

// follow is [inOrderScan.follow] for turns of the given length and longer.
func (s *byLengthScan) follow(g *Game, from *[16]capture, ways captures, blocked, foe uint64, length int) {
	for ways != 0 {
		c := &from[ways.first()]
		ways &= ways - 1
		left := c.survivors(foe)
		room, stones := ^(blocked | left | c.landing), bits.OnesCount64(left)
		if left&g.axes[0].pair&(room>>1) == 0 {
			stones = 0
		}
		s.turns[length&63]++
		if stones <= s.few && length < s.longest {
			s.fewest, s.longest = stones, length // the longer turns no longer count
		}
		s.fewest = min(s.fewest, stones)
		if length == s.longest {
			continue
		}
		room, near := bits.RotateLeft64(room, -int(c.to)), bits.RotateLeft64(left, -int(c.to))
		onward := g.roomAhead.lookup(room) & (g.foeAhead.lookup(near) | g.foeBehind.lookup(near)) & c.allowed
		switch {
		case onward == 0:
		case ways == 0:
			from, ways, blocked, foe, length = c.onward, onward, blocked|c.landing, left, length+1
		default:
			s.follow(g, c.onward, onward, blocked|c.landing, left, length+1)
		}
	}
}
