package search

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// prover is one thread's part of a [Solver]. It asks of each position whether it is worth some mark
// to its mover. Its values are draws, wins and losses, counted from that position and not the root.
// No mark is 0, so each says how many plies are left in which to settle the question.
type prover[P any] struct {
	walker[P]
	lister[P]
	table      *table              // nil without one
	claims     *claims             // nil on one thread
	candidates []game.Candidate[P] // those of each node on the path
	ranks      []ranked            // likewise, for those that have to be searched
	history    [historyLabels]int16
}

func (s *prover[P]) init(p problem[P], t *table, shared *claims) {
	s.walker.init(p)
	s.lister.init(p, s.alternates)
	s.table, s.claims = t, shared
	s.candidates, s.ranks = make([]game.Candidate[P], 0, stackReserve), make([]ranked, 0, stackReserve)
}

// priorityWeight turns a [game.Candidate.Priority] into units of history. A full history is then
// worth 32 points of priority, as that field promises.
const priorityWeight = maxHistory / 32

// minClaimPlies is the smallest question that a thread keeps the others away from.
const minClaimPlies = 8

// tabled reports whether a question is large enough to be worth a wait for the table.
func (s *prover[P]) tabled(mark game.Value) bool {
	return pliesToEnd(mark) >= minTableDepth && s.table != nil
}

// value returns a bound on the worth of c that says whether it reaches mark. If it does, the
// bound is at least mark and at most the worth, and otherwise less than mark and at least the worth.
//
// If again is set, the move to c did not pass the turn. The worth is still that to the
// opponent of the side that made it, so that a node can treat all its children alike.
func (s *prover[P]) value(c *game.Candidate[P], again bool, mark game.Value) game.Value {
	s.Nodes++
	if s.Nodes >= s.watch.next && s.watch.poll(s.Nodes) != nil {
		return 0
	}
	low, high, move, work := game.Value(c.Low), game.Value(c.High), unnamed, 0
	tabled := s.tabled(mark)
	if tabled {
		if m, found := s.table.load(c.Key); found {
			known := proof(m)
			low, high, move, work = known.low(), known.high(), known.move(), known.work()
		}
		if low >= mark {
			return low
		}
		if high < mark {
			return high
		}
	}
	first := noMove
	if move != unnamed && low >= 0 { // a move that only put off a loss is no guide
		first = move
	}
	var value game.Value
	var best int
	before := s.Nodes
	if again {
		value, best = s.tryCandidates(&c.Position, 1-mark, first)
		value = -value
	} else {
		value, best = s.tryCandidates(&c.Position, mark, first)
	}
	if best != noMove {
		move = best
	}
	if value >= mark {
		low = value
	} else {
		value = min(value, high)
		high = value
	}
	if tabled && s.watch.err == nil {
		s.table.store(c.Key, memo(newProof(low, high, move, max(work, workOf(s.Nodes-before)))))
	}
	return value
}

// tryCandidates is [prover.value] for a position that the table does not settle. It tries the given
// move first, and returns the one that reaches the mark. Either may be noMove.
func (s *prover[P]) tryCandidates(p *P, mark game.Value, first int) (value game.Value, move int) {
	if s.drawer != nil {
		s.path = append(s.path, *p)
	}
	held, ranksHeld := len(s.candidates), len(s.ranks)
	mark = toChild(mark)
	children := s.list(p, s.tabled(mark))
	least, move := s.sift(children, mark, first)
	if move == noMove && len(s.ranks) > ranksHeld {
		s.ply++
		least, move = s.search(p, children, s.ranks[ranksHeld:], mark, least)
		s.ply--
	}
	s.candidates, s.ranks = s.candidates[:held], s.ranks[:ranksHeld]
	if s.drawer != nil {
		s.path = s.path[:len(s.path)-1]
	}
	return toParent(least), move
}

// list adds the candidates of p to the stack, and returns them. It starts to fetch their entries if they will be wanted.
func (s *prover[P]) list(p *P, tabled bool) []game.Candidate[P] {
	// The root needs every successor, as its move is an index among them.
	held, own := len(s.candidates), s.own != nil && s.ply > 0
	if own {
		s.candidates = s.own.Candidates(s.candidates, p)
	} else {
		s.candidates = s.appendEvery(s.candidates, p)
	}
	children := s.candidates[held:]
	for i := 0; tabled && i < len(children); i++ {
		prefetch(s.table.bucket(children[i].Key))
	}
	if own {
		s.own.Appraise(children)
	}
	return children
}

// sift looks for a child that is known to fall short of the mark, by its own limits or by the table.
// If there is none it ranks those that might, and returns the least that any of the others is worth.
func (s *prover[P]) sift(children []game.Candidate[P], mark game.Value, first int) (least game.Value, move int) {
	least = game.Infinity
	ranks, held, tabled := s.ranks, len(s.ranks), s.tabled(mark)
	for i := range children {
		c := &children[i]
		switch low, high := game.Value(c.Low), game.Value(c.High); {
		case high < mark:
			s.Nodes++
			return high, i
		case low >= mark:
			s.Nodes++
			least = min(least, low)
			continue
		}
		priority := game.Value(c.Priority)*priorityWeight + game.Value(s.history[c.Label%historyLabels])
		if i == first {
			priority = 1 << 30
		}
		ranks = append(ranks, rank(priority, i))
	}
	s.ranks = ranks
	if len(ranks)-held < 2 || !tabled {
		return least, noMove
	}
	for _, r := range ranks[held:] {
		if m, found := s.table.load(children[r.index()].Key); found && proof(m).high() < mark {
			s.Nodes++
			return proof(m).high(), r.index()
		}
	}
	return least, noMove
}

// search tries the ranked children until one falls short of the mark.
func (s *prover[P]) search(p *P, children []game.Candidate[P], ranks []ranked, mark, least game.Value) (game.Value, int) {
	moves, before := newQueue(ranks, noMove), s.Nodes
	for i, ok := moves.next(); ok; i, ok = moves.next() {
		c := &children[i]
		var held claim
		if s.claims != nil && len(ranks) > 1 && pliesToEnd(mark) >= minClaimPlies {
			var free bool
			held, free = s.claims.take(c.Key)
			if !free && moves.taken > 1 && !moves.revisiting {
				moves.postpone()
				continue
			}
		}
		value := s.value(c, !s.turnPasses(p, &c.Position), mark)
		held.release()
		if value < mark {
			if len(ranks) > 1 {
				s.reward(children, moves.tried(), s.Nodes-before)
			}
			return value, i
		}
		least = min(least, value)
	}
	return least, noMove
}

// reward raises the history of the last move tried, which succeeded, and lowers that of the others.
// Each goes a share of the way to its limit, which is larger the more nodes were at stake.
func (s *prover[P]) reward(children []game.Candidate[P], tried []ranked, nodes uint64) {
	const whole = 1024
	size := bits.Len64(nodes)
	share := min(8+size*size, whole/2)
	for i, r := range tried {
		nudge(&s.history[children[r.index()].Label%historyLabels], i == len(tried)-1, share, whole)
	}
}
