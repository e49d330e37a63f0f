package estimate

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
)

// endAtProof shortens the estimates of a search that deepens until it has a proof, which comes
// when the best line ends and not the longest. A quick game is only a guess at that line, so the
// interval of the last depth still covers the cost of the longest.
func endAtProof(ctx context.Context, subject catalog.Subject, start catalog.State, f Findings, spend time.Duration) ([]results.Estimate, error) {
	longest := f.Estimates[len(f.Estimates)-1]
	depth, err := lengthOfGame(ctx, subject, start, spend/time.Duration(longest.Depth))
	depth = max(depth, len(f.Samples)+1)
	if err != nil || depth >= longest.Depth {
		return f.Estimates, err
	}
	last := &f.Estimates[depth-1]
	last.Complete, last.Spread = true, storedSpread(math.Hypot(last.Spread, math.Log(longest.Nodes/last.Nodes)/2))
	return f.Estimates[:depth], nil
}

// lengthOfGame lets the search play itself until it sees the end.
func lengthOfGame(ctx context.Context, subject catalog.Subject, state catalog.State, aMove time.Duration) (int, error) {
	for plies := range search.MaxDepth {
		here, err := subject.At(state)
		if err != nil {
			return 0, err
		}
		limited, cancel := context.WithTimeout(ctx, aMove)
		r, err := here.Deepen(limited, search.MaxDepth)
		cancel()
		switch {
		case err != nil:
			return 0, err
		case r.Value.Decisive():
			return plies + int(game.Won-max(r.Value, -r.Value)), nil
		case r.Proven || len(r.PV) == 0:
			return plies + r.Depth, nil
		}
		state = state.After(r.PV[0])
	}
	return search.MaxDepth, nil
}
