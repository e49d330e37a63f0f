package search

import (
	"math"

	"github.com/plybench/plybench/core/game"
)

// solverMoves is what a [solverWorker] needs to generate the candidates of a position.
type solverMoves[P any] struct {
	prover     game.Prover[P] // nil if the game is not one
	keyOf      func(*P) uint64
	order      ordering[P] // its history stays empty
	successors []P         // scratch
}

func (l *solverMoves[P]) init(p config[P], alternates bool) {
	l.order.init(p)
	l.successors = make([]P, 0, stackReserve)
	l.keyOf = func(*P) uint64 { return 0 }
	if mirror, ok := game.AsSpecialized[game.Mirror[P]](p.game, p.game); ok {
		l.keyOf = mirror.MirrorHash
	} else if hasher, ok := p.game.(game.Hasher[P]); ok {
		l.keyOf = hasher.Hash
	}
	if _, draws := p.game.(game.Drawer[P]); alternates && !draws {
		l.prover, _ = game.AsSpecialized[game.Prover[P]](p.game, p.game)
	}
}

// appendEvery makes a candidate of every successor, scored by the evaluation and the game's hints.
func (s *solverWorker[P]) appendEvery(dst []game.Candidate[P], p *P) []game.Candidate[P] {
	s.successors = s.game.Successors(s.successors[:0], p)
	scored, hints := s.scoreMoves(&s.order, p, s.successors, 0)
	for i := range s.successors {
		child := &s.successors[i]
		priority := min(max(scored[i].value()/priorityWeight, math.MinInt16), math.MaxInt16)
		c := game.Candidate[P]{Position: *child, Key: s.keyOf(child), Priority: int16(priority), Label: hints[i].Label, Low: -game.WinIn(1), High: game.WinIn(1)}
		if outcome := s.game.Outcome(child); outcome != game.Ongoing || s.drawer != nil && s.drawer.Drawn(child, s.path) {
			c.Low, c.High = finishedValue(outcome), finishedValue(outcome)
		}
		if !s.turnPasses(p, child) { // see [solverWorker.value]
			c.Key, c.Low, c.High = ^c.Key, -c.High, -c.Low
		}
		dst = append(dst, c)
	}
	return dst
}
