package search

import (
	"math"

	"github.com/plybench/plybench/core/game"
)

// Where repetition draws, a result holds only for the path that it was found on, and no proof of a
// draw could visit every path. So a [game.DrawClock] is first solved under relaxed rules, in which
// only the clock draws. There a result rests on the board and the plies left, and more plies can
// only help the attacker. So the table holds two limits for each board, which serve every path.
//
// Repetition can only add draws, so where the defender holds under the relaxed rules it holds under
// the real ones. A win is then proved again under those, with keys that cover the path. That is quick,
// as the search knows which moves won, and prefers those that need the fewest plies.

// clocked is the part of a [proofNode] that only a [game.DrawClock] has.
type clocked struct {
	board uint64 // the key of the limits, which differs from any other key of the position
	left  int16  // the plies on the clock
	// The defender holds with up to so many plies left, and the attacker wins with so many or more.
	holds, wins int16
}

const never = math.MaxInt16 - 1

func (s *proofWorker[P]) readClock(n *proofNode, p *P) {
	n.board, n.left = s.clock.BoardHash(p)^2, int16(min(s.clock.PliesLeft(p), never-1))
	n.holds, n.wins = n.left, min(n.left, 0) // for a finished game
	prefetch(s.table.bucket(n.board))
	if s.relaxed {
		n.key = game.Mix(n.board + uint64(n.left))
		prefetch(s.table.bucket(n.key))
	}
}

// probeLimits reads the limits of the board, and reports whether they settle n.
func (s *proofWorker[P]) probeLimits(n *proofNode) bool {
	n.holds, n.wins = -1, never
	if e, found := s.table.probe(n.board); found {
		n.holds, n.wins, n.work = int16(e), int16(e>>24), uint8(e>>16)
	}
	switch {
	case n.left <= n.holds:
		n.numbers = provedFor(s.attacker.Other())
	case n.left >= n.wins && s.relaxed:
		n.numbers = provedFor(s.attacker)
	default:
		return false
	}
	return true
}

// storeLimit records that n is settled, because of the given children.
func (s *proofWorker[P]) storeLimit(n *proofNode, because []proofNode) {
	holds, wins := int16(never), int16(0)
	for i := range because {
		if c := &because[i]; c.left < n.left { // any other starts the clock again
			holds, wins = min(holds, c.holds+1), max(wins, c.wins+1)
		}
	}
	if n.numbers[s.attacker&1] == 0 {
		n.wins = wins
	} else {
		n.holds = holds
	}
	s.table.store(n.board, entry(uint16(n.holds))|entry(n.work)<<16|entry(uint16(n.wins))<<24)
}

// weighLimits adjusts a guess at the numbers of n by what is known of its board.
func (n *proofNode) weighLimits(attacker game.Side) {
	proof, disproof := &n.numbers[attacker&1], &n.numbers[attacker.Other()&1]
	if n.left >= n.wins {
		*proof, *disproof = float32(1+n.wins)/(1<<40), 1<<40
		return
	}
	// The longer the defender is known to hold, the less is left to show, and the less likely a win.
	*proof, *disproof = *proof*float32(2+n.holds), *disproof*float32(n.left-n.holds)
}
