package search

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// solverWorker is one thread's part of a [Solver]. Its values are draws, wins and losses, counted from
// the position and not the root. No beta is 0, so each also says how many plies are left to search.
type solverWorker[P any] struct {
	worker[P]
	solverMoves[P]
	table      *table              // nil without one
	busy       *busyTable          // nil on one thread
	candidates []game.Candidate[P] // those of each node on the path
	scored     []scoredMove        // likewise, for those that have to be searched
	history    [historyLabels]int16
}

func (s *solverWorker[P]) init(p config[P], shared *sharedState) {
	s.worker.init(p)
	s.solverMoves.init(p, s.alternates)
	s.table, s.busy, s.limits.stopped = shared.table, shared.busy, &shared.pool.stop
	s.candidates, s.scored = make([]game.Candidate[P], 0, stackReserve), make([]scoredMove, 0, stackReserve)
}

// priorityWeight turns a [game.Candidate.Priority] into units of history. A full history is then
// worth 32 points of priority, as that field says.
const priorityWeight = maxHistory / 32

// minBusyPlies is the fewest plies left at which a thread marks a node as busy.
const minBusyPlies = 8

// usesTable reports whether enough plies are left to be worth a wait for the table.
func (s *solverWorker[P]) usesTable(beta game.Value) bool {
	return pliesToEnd(beta) >= minTableDepth && s.table != nil
}

// value is a fail-soft search of c with the null window (beta-1, beta). It returns a lower bound
// of at least beta if the true value is, and otherwise an upper bound below beta.
//
// If sameMover is set, the move to c did not pass the turn. The value is still that to the
// opponent of the side that made it, so that a node can treat all its children alike.
func (s *solverWorker[P]) value(c *game.Candidate[P], sameMover bool, beta game.Value) game.Value {
	s.Nodes++
	if s.Nodes >= s.limits.next && s.limits.poll(s.Nodes) != nil {
		return 0
	}
	low, high, move, work := game.Value(c.Low), game.Value(c.High), noCandidate, 0
	usesTable := s.usesTable(beta)
	if usesTable {
		if e, found := s.table.probe(c.Key); found {
			known := solverEntry(e)
			low, high, move, work = known.low(), known.high(), known.move(), known.work()
		}
		if low >= beta {
			return low
		}
		if high < beta {
			return high
		}
	}
	first := noMove
	if move != noCandidate && low >= 0 { // a move that only put off a loss is no guide
		first = move
	}
	var value game.Value
	var best int
	before := s.Nodes
	if sameMover {
		value, best = s.searchCandidates(&c.Position, 1-beta, first)
		value = -value
	} else {
		value, best = s.searchCandidates(&c.Position, beta, first)
	}
	if best != noMove {
		move = best
	}
	if value >= beta {
		low = value
	} else {
		value = min(value, high)
		high = value
	}
	if usesTable && s.limits.err == nil {
		s.table.store(c.Key, entry(newSolverEntry(low, high, move, max(work, workOf(s.Nodes-before)))))
	}
	return value
}

// searchCandidates is [solverWorker.value] for a position that the table gives no cutoff. It tries the
// hash move first, and returns the move that fails high. Either may be noMove.
func (s *solverWorker[P]) searchCandidates(p *P, beta game.Value, first int) (value game.Value, move int) {
	if s.drawer != nil {
		s.path = append(s.path, *p)
	}
	held, scoredHeld := len(s.candidates), len(s.scored)
	beta = toChild(beta)
	children := s.generate(p, s.usesTable(beta))
	least, move := s.findCutoff(children, beta, first)
	if move == noMove && len(s.scored) > scoredHeld {
		s.ply++
		least, move = s.search(p, children, s.scored[scoredHeld:], beta, least)
		s.ply--
	}
	s.candidates, s.scored = s.candidates[:held], s.scored[:scoredHeld]
	if s.drawer != nil {
		s.path = s.path[:len(s.path)-1]
	}
	return toParent(least), move
}

// generate adds the candidates of p to the stack, and returns them. It starts to fetch their entries if they will be wanted.
func (s *solverWorker[P]) generate(p *P, usesTable bool) []game.Candidate[P] {
	// The root needs every successor, as its move is an index among them.
	held, prover := len(s.candidates), s.prover != nil && s.ply > 0
	if prover {
		s.candidates = s.prover.Candidates(s.candidates, p)
	} else {
		s.candidates = s.appendEvery(s.candidates, p)
	}
	children := s.candidates[held:]
	for i := 0; usesTable && i < len(children); i++ {
		prefetch(s.table.bucket(children[i].Key))
	}
	if prover {
		s.prover.Appraise(children)
	}
	return children
}

// findCutoff looks for a child that is known to fail low, by its own bounds or by an enhanced transposition
// cutoff. If there is none it scores those that might, and returns the least that any of the others is worth.
func (s *solverWorker[P]) findCutoff(children []game.Candidate[P], beta game.Value, first int) (least game.Value, move int) {
	least = game.Infinity
	scored, held, usesTable := s.scored, len(s.scored), s.usesTable(beta)
	for i := range children {
		c := &children[i]
		switch low, high := game.Value(c.Low), game.Value(c.High); {
		case high < beta:
			s.Nodes++
			return high, i
		case low >= beta:
			s.Nodes++
			least = min(least, low)
			continue
		}
		priority := game.Value(c.Priority)*priorityWeight + game.Value(s.history[c.Label%historyLabels])
		if i == first {
			priority = 1 << 30
		}
		scored = append(scored, newScoredMove(priority, i))
	}
	s.scored = scored
	if len(scored)-held < 2 || !usesTable {
		return least, noMove
	}
	for _, r := range scored[held:] {
		if e, found := s.table.probe(children[r.index()].Key); found && solverEntry(e).high() < beta {
			s.Nodes++
			return solverEntry(e).high(), r.index()
		}
	}
	return least, noMove
}

// search tries the scored children until one fails low, so that p fails high.
func (s *solverWorker[P]) search(p *P, children []game.Candidate[P], scored []scoredMove, beta, least game.Value) (game.Value, int) {
	moves, before := newMovePicker(scored, noMove), s.Nodes
	for i, ok := moves.next(); ok; i, ok = moves.next() {
		c := &children[i]
		var held busySlot
		if s.busy != nil && len(scored) > 1 && pliesToEnd(beta) >= minBusyPlies {
			var free bool
			held, free = s.busy.acquire(c.Key)
			if !free && moves.taken > 1 && !moves.revisiting {
				moves.deferMove()
				continue
			}
		}
		value := s.value(c, !s.turnPasses(p, &c.Position), beta)
		held.release()
		if value < beta {
			if len(scored) > 1 {
				s.updateHistory(children, moves.tried(), s.Nodes-before)
			}
			return value, i
		}
		least = min(least, value)
	}
	return least, noMove
}

// updateHistory raises the history of the last move tried, which failed high, and lowers that of the others.
// Each goes a share of the way to its limit, which is larger the more nodes were at stake.
func (s *solverWorker[P]) updateHistory(children []game.Candidate[P], tried []scoredMove, nodes uint64) {
	const whole = 1024
	size := bits.Len64(nodes)
	share := min(8+size*size, whole/2)
	for i, r := range tried {
		applyBonus(&s.history[children[r.index()].Label%historyLabels], i == len(tried)-1, share, whole)
	}
}
