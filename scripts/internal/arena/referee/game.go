package referee

import (
	"context"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// LongestGame is the moves after which a game is given up as a draw, as a user's rules may let one go on for ever.
const LongestGame = 2000

// Move is one move of a game, and the search behind it.
type Move struct {
	// To is nil if the player forfeited.
	From, To catalog.State
	runner.Sample
}

// Mover makes a move for the side whose turn it is.
type Mover func(context.Context, catalog.State) (Move, error)

// Play is the game loop. It returns the moves that were asked for and the position that they came to.
// An error from mover ends the game, and the move that failed is then the last.
func Play(ctx context.Context, from catalog.State, mover Mover) (moves []Move, end catalog.State, err error) {
	for end = from; end.Outcome() == game.Ongoing && len(moves) < LongestGame; end = moves[len(moves)-1].To {
		move, err := mover(ctx, end)
		move.From = end
		moves = append(moves, move)
		if err != nil {
			return moves, end, err
		}
	}
	return moves, end, ctx.Err()
}
