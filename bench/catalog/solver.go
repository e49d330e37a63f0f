package catalog

import (
	"cmp"
	"context"
	"time"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
)

// Solver is a [search.Solver] for any [State]. It keeps its memory from one position to the
// next, but nothing that it has learnt. It must not be used by two goroutines at once.
type Solver struct {
	// Eval names the evaluation that orders the moves, unless the game is a [game.Prover].
	Eval       string
	Threads    int
	TableBytes int64
	// Time and Nodes limit the work on each position, unless they are 0.
	Time  time.Duration
	Nodes uint64
	// Winner asks only who wins, as [search.Solver.Winner] does.
	Winner bool

	store search.TableStore
}

// Solution is what a [Solver] found.
type Solution struct {
	search.Solution
	Elapsed time.Duration
	// Score is the value as the game's own players write it. It is nil unless
	// the position is solved and the game is a [game.Scorer].
	Score *int
}

// Solve is [search.Solver.Solve].
func (s *Solver) Solve(ctx context.Context, state State, progress func(search.Solution)) (Solution, error) {
	return state.solve(ctx, s, progress)
}

func (s *state[P]) solve(ctx context.Context, with *Solver, progress func(search.Solution)) (found Solution, err error) {
	evaluator, errEvaluator := s.evaluator(with.Eval)
	solver, err := search.NewSolver(s.rules, evaluator, search.Options{Threads: with.Threads, TableBytes: with.TableBytes, Store: &with.store})
	if err := cmp.Or(errEvaluator, err); err != nil {
		return found, err
	}
	solver.Warm()
	if with.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, with.Time)
		defer cancel()
	}
	solve := solver.Solve
	if with.Winner {
		solve = solver.Winner
	}
	start := clock.Now()
	found.Solution, err = solve(ctx, s.path, with.Nodes, progress)
	found.Elapsed = clock.Since(start)
	if scorer, ok := s.rules.(game.Scorer[P]); ok && found.Solved() && !with.Winner {
		found.Score = new(scorer.Score(s.now(), found.Low))
	}
	return found, err
}
