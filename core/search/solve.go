package search

import (
	"context"
	"fmt"

	"github.com/plybench/plybench/core/game"
)

// ErrGameTooLong is returned by a [Solver] for a value that rests on lines of more than [MaxDepth] plies.
var ErrGameTooLong = fmt.Errorf("the game can go on for more than %d plies from here, and neither side can force a win within them", MaxDepth)

// Solution is what a [Solver] has proved of a position.
type Solution struct {
	// Low and High limit the value that minimax would return with no cutoff.
	Low, High game.Value
	// Move is the index of a successor that is worth Low or more, or -1 if there is none yet.
	Move  int
	Nodes uint64
}

// Solved reports whether the value is known.
func (s Solution) Solved() bool { return s.Low == s.High }

// Solver finds the value of positions under perfect play, by a series of null-window
// searches to the end of the game, which close in on it. It must not be used by two goroutines at once.
type Solver[P any] struct {
	sharedState
	threads []solverWorker[P]
}

// NewSolver returns a solver. The evaluator only orders moves. Of the options, it uses Threads,
// TableBytes and Store.
func NewSolver[P any](g game.Game[P], evaluator game.Evaluator[P], options Options) (*Solver[P], error) {
	options.Without = 0
	p, err := newConfig(Algorithm{Name: "the solver", Deepens: true, Parallel: true}, g, evaluator, options)
	if err != nil {
		return nil, err
	}
	s := &Solver[P]{threads: make([]solverWorker[P], p.Threads)}
	s.init(p.Options)
	for i := range s.threads {
		s.threads[i].init(p, &s.sharedState)
	}
	return s, nil
}

// Solve solves the last position of path, as [Searcher.Search] takes it. It calls progress, unless
// that is nil, after each of those searches. At the deadline of ctx, or after maxNodes unless that is 0,
// it returns what it has proved so far, and no error.
func (s *Solver[P]) Solve(ctx context.Context, path []P, maxNodes uint64, progress func(Solution)) (Solution, error) {
	return s.narrow(ctx, path, maxNodes, func(found Solution) bool {
		if progress != nil {
			progress(found)
		}
		return found.Solved()
	})
}

// outcome judges the last position of path.
func (s *Solver[P]) outcome(path []P) game.Outcome {
	return game.NewReferee(s.threads[0].game).Judge(path)
}

// narrow closes in on the value until enough is known.
func (s *Solver[P]) narrow(ctx context.Context, path []P, maxNodes uint64, enough func(Solution) bool) (Solution, error) {
	if err := checkRequest(path, 0); err != nil {
		return Solution{}, err
	}
	if outcome := s.outcome(path); outcome != game.Ongoing {
		value := game.Value(finishedValue(outcome))
		return Solution{Low: value, High: value, Move: -1, Nodes: 1}, nil
	}
	if s.table != nil {
		s.table.clear()
	}
	for i := range s.threads {
		clear(s.threads[i].history[:])
	}
	ctx = withBudget(ctx, maxNodes)
	// Low starts below every value, so that some search has to fail high, and give a move.
	found := Solution{Low: -game.Won, High: game.Won - 1, Move: -1}
	for horizon := firstHorizon; ; {
		beta, ok := found.nextBeta(horizon)
		switch {
		case ok:
		case horizon == MaxDepth:
			return found, ErrGameTooLong
		default:
			horizon = s.widen(horizon)
			continue
		}
		if err := s.nullWindowSearch(ctx, path, beta, &found); err != nil {
			return found, unlessLimit(err)
		}
		if enough(found) {
			found.Move = max(found.Move, 0) // if none has failed high, all lose
			return found, nil
		}
	}
}

// firstHorizon is the plies within which a solver first looks for a win.
const firstHorizon = 4

// widen returns the next horizon. Most games end by themselves, and a horizon just short of the end
// costs as much as one beyond it. But in a game that needs a rule for draws, each ply costs more.
func (s *Solver[P]) widen(horizon int) int {
	if s.threads[0].drawer != nil {
		return min(horizon+2, MaxDepth)
	}
	return min(4*horizon, MaxDepth)
}

// nextBeta chooses the next null window. A search that looks no further than a near end is cheap, so
// it asks for a win and for a loss within the horizon, and reports false once both are ruled out.
// When the winner is known it closes in on the length from the long end, where searches are cheaper.
func (s Solution) nextBeta(horizon int) (beta game.Value, ok bool) {
	reach := game.Won - game.Value(horizon)
	switch {
	case s.Low > 0:
		return s.Low + 1 + (s.High-s.Low-1)/4, true
	case s.High < 0:
		return s.High - (s.High-s.Low-1)/4, true
	case s.High >= reach:
		return reach, true
	case s.Low <= -reach:
		return 1 - reach, true
	}
	return 0, false
}

// nullWindowSearch finds whether the value is at least beta. Every thread tries, and the first to finish knows.
func (s *Solver[P]) nullWindowSearch(ctx context.Context, path []P, beta game.Value, found *Solution) error {
	budgetOf(ctx).resume(found.Nodes)
	if err := expired(ctx); err != nil {
		return err
	}
	first := found.Move
	if first < 0 {
		first = noMove
	}
	best, err := race(&s.pool, len(s.threads), func(thread int) (scoredMove, error) {
		t := &s.threads[thread]
		root := t.begin(ctx, path)
		t.Nodes++
		return newScoredMove(t.searchCandidates(root, beta, first)), t.limits.err
	})
	switch {
	case err != nil:
	case best.value() >= beta:
		found.Low, found.Move = best.value(), best.index()
	default:
		found.High = best.value()
	}
	for i := range s.threads {
		found.Nodes += s.threads[i].Nodes
	}
	return err
}
