package estimate

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// endAtProof shortens the estimates of a search that deepens until it has a proof, which comes
// when the best line ends and not the longest. A quick game is only a guess at that line, so the
// interval of the last depth still covers the cost of the longest.
func endAtProof(ctx context.Context, entry series.Entry, f Findings, spend time.Duration) ([]results.Estimate, error) {
	longest := f.Estimates[len(f.Estimates)-1]
	depth, err := lengthOfGame(ctx, entry, spend/time.Duration(longest.Depth))
	depth = max(depth, len(f.Samples)+1)
	if err != nil || depth >= longest.Depth {
		return f.Estimates, err
	}
	last := &f.Estimates[depth-1]
	last.Complete, last.Spread = true, storedSpread(math.Hypot(last.Spread, math.Log(longest.Nodes/last.Nodes)/2))
	return f.Estimates[:depth], nil
}

var errEndInSight = errors.New("the search has seen the end of the game")

// lengthOfGame lets the search play itself until it sees the end.
func lengthOfGame(ctx context.Context, entry series.Entry, aMove time.Duration) (int, error) {
	seat, left := referee.Seat{Runner: entry.Program, Request: runner.Request{Method: entry.Method, MoveTime: max(aMove, 1)}}, 0
	moves, _, err := referee.Play(ctx, entry.State, func(ctx context.Context, state catalog.State) (referee.Move, error) {
		move, err := seat.Move(ctx, state)
		if err != nil || !move.Proven {
			return move, err
		}
		left = move.Depth
		if value := game.Value(move.Value(bench.UnitValue)); value.Decisive() {
			left = int(game.Won - max(value, -value))
		}
		return move, errEndInSight
	})
	if errors.Is(err, errEndInSight) {
		return len(moves) - 1 + left, nil
	}
	return len(moves), err
}
