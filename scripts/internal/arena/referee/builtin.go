package referee

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/results"
)

// builtIn is the seat of a player in this process.
type builtIn struct {
	player *catalog.Player
	dice   rand.PCG
	limit  time.Duration
}

func (b *builtIn) NewGame(dice rand.PCG) {
	b.dice = dice
	b.player.NewGame()
}

func (b *builtIn) Move(ctx context.Context, s catalog.State) (Move, error) {
	elapsed, limited := clock.Stopwatch(), ctx
	if b.limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, b.limit)
		defer cancel()
	}
	choice, err := b.player.Choose(limited, s)
	move := Move{Took: elapsed()}
	switch {
	case ctx.Err() != nil:
		return move, ctx.Err()
	case b.limit > 0 && (move.Took >= b.limit || errors.Is(err, context.DeadlineExceeded)):
		return move, overTime(b.limit)
	case errors.Is(err, search.ErrTreeTooLarge):
		return move, &results.Forfeit{Reason: results.OverMemory, Detail: err.Error()}
	case err != nil:
		return move, &results.Forfeit{Reason: results.Crashed, Detail: err.Error()}
	case choice.Move < 0 || choice.Move >= s.MoveCount(): // from a search that a user has added
		return move, &results.Forfeit{Reason: results.IllegalMove, Detail: fmt.Sprintf("it chose index %d among %d moves", choice.Move, s.MoveCount())}
	}
	move.After = s.After(choice.Move)
	if !choice.Proven {
		move.Depth = choice.Depth
	}
	return move, nil
}

func (*builtIn) End() string { return "" }

func overTime(limit time.Duration) *results.Forfeit {
	return &results.Forfeit{Reason: results.OverTime, Detail: fmt.Sprintf("it did not move within %v", limit)}
}
