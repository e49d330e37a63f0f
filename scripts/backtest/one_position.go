package main

import (
	"context"
	"flag"
	"time"

	"github.com/plybench/plybench/scripts/internal/measure/series"
)

var (
	positionCount = flag.Int("positions", 32, "positions of each game")
	budget        = flag.Duration("budget", 30*time.Second, "the time for a move from them")
)

// ourPositions returns each of our searches from each position of the games.
func ourPositions(ctx context.Context) (all []series.Entry, err error) {
	for _, g := range grounds {
		states, err := g.positions(ctx, *positionCount, *seed)
		if err != nil {
			return nil, err
		}
		for _, state := range states {
			all = append(all, withEachAlgorithm(state)...)
		}
	}
	return all, nil
}
