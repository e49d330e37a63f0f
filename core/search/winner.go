package search

import (
	"context"

	"github.com/plybench/plybench/core/game"
)

// Winner is [Solver.Solve] for the result alone, which is much less work than its length.
// The Low and High that it returns are 1 for a win, 0 for a draw and -1 for a loss.
//
// It is a proof-number search, in the memory of the table. But a [game.Prover] with no
// [game.ProofGuide] is better served by the null windows of Solve, as is a game with no hash.
func (s *Solver[P]) Winner(ctx context.Context, path []P, maxNodes uint64, progress func(Solution)) (Solution, error) {
	if progress == nil {
		progress = func(Solution) {}
	}
	first := &s.threads[0]
	guide, _ := first.game.(game.ProofGuide[P])
	if len(path) == 0 || s.outcome(path) != game.Ongoing || s.table == nil || first.prover != nil && guide == nil {
		found, err := s.narrow(ctx, path, maxNodes, func(found Solution) bool {
			progress(found.result())
			return found.result().Solved()
		})
		return found.result(), err
	}
	p := proof[P]{Solver: s, workers: make([]proofWorker[P], len(s.threads)), found: Solution{Low: -1, High: 1, Move: -1}}
	clock, _ := game.AsSpecialized[game.DrawClock[P]](first.game, first.game)
	for i := range p.workers {
		p.workers[i] = proofWorker[P]{solverWorker: &s.threads[i], guide: guide, clock: clock, margin: 1.5 + float32(i%8)/8}
	}
	polls := 0
	p.workers[0].report = func() {
		if polls++; polls%512 == 0 {
			sofar := p.found
			sofar.Nodes += first.Nodes * uint64(len(s.threads))
			progress(sofar)
		}
	}
	err := p.settle(withBudget(ctx, maxNodes), path)
	return p.found, unlessLimit(err)
}

// result keeps only who wins.
func (s Solution) result() Solution {
	s.Low, s.High = sign(s.Low), sign(s.High)
	return s
}

// proof is one call of [Solver.Winner].
type proof[P any] struct {
	*Solver[P]
	workers []proofWorker[P]
	found   Solution
}

// settle asks whether the mover wins and then, if that leaves a draw open, whether its opponent does.
func (p *proof[P]) settle(ctx context.Context, path []P) error {
	mover := p.threads[0].game.Mover(&path[len(path)-1])
	for _, attacker := range []game.Side{mover, mover.Other()} {
		p.table.clear()
		relaxed := p.workers[0].clock != nil
		won, move, err := p.attack(ctx, path, attacker, relaxed)
		if err == nil && won && relaxed {
			won, move, err = p.attack(ctx, path, attacker, false)
		}
		switch {
		case err != nil:
			return err
		case won && attacker == mover:
			p.found.Low = 1
		case won || !p.mayDraw():
			p.found.High = -1
		case attacker == mover:
			p.found.High = 0
			continue
		default:
			p.found.Low = 0
		}
		p.found.Move = move
		break
	}
	return nil
}

// mayDraw reports whether a defender that has held may have needed a draw.
func (p *proof[P]) mayDraw() bool {
	for i := range p.workers {
		if w := &p.workers[i]; w.metDraw || w.drawer != nil {
			return true
		}
	}
	return false
}

// attack reports whether the attacker wins. If the mover gets its way, move is how.
func (p *proof[P]) attack(ctx context.Context, path []P, attacker game.Side, relaxed bool) (won bool, move int, err error) {
	if relaxed {
		path = path[len(path)-1:]
	}
	budgetOf(ctx).resume(p.found.Nodes)
	type answer struct {
		won  bool
		move int
	}
	first, err := race(&p.pool, len(p.workers), func(thread int) (answer, error) {
		w := &p.workers[thread]
		w.attacker, w.relaxed = attacker, relaxed
		position := w.begin(ctx, path)
		root := proofNode{mover: w.game.Mover(position)}
		move := w.prove(position, &root, proofNumbers{infinite, infinite})
		return answer{root.numbers[attacker&1] == 0, move}, w.limits.err
	})
	for i := range p.workers {
		p.found.Nodes += p.workers[i].Nodes
	}
	return first.won, first.move, err
}
