package estimate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// randomPlies start each game, as the game cutoff is defined.
const randomPlies = 4

// Game is the moves of a search against itself. If the last passed a limit, that ended the game.
type Game []referee.Move

// SelfPlay has a program play both sides with the search of a request, from its position, until the game
// ends or a move passes the limit. The first plies are searched too, but then drawn by the seed and the game's number.
func SelfPlay(ctx context.Context, program *programs.Program, r runner.Request, seed uint64, number int) (Game, error) {
	seat, random := referee.Seat{Runner: program, Request: r}, rand.New(rand.NewPCG(seed, uint64(number)))
	moves, end, err := referee.Play(ctx, r.State, func(ctx context.Context, state catalog.State) (referee.Move, error) {
		move, err := seat.Move(ctx, state)
		if err != nil && ctx.Err() == nil && move.Finished() && move.Move == "" && program.Traits().PrintsFigures {
			move.To, err = sensibleMove(ctx, state, r.Depth)
		}
		if err == nil && state.Ply() < r.State.Ply()+randomPlies {
			if drawn := positions.Wander(state, 1, random); drawn != state { // or else that ply would have ended the game
				move.To = drawn
			}
		}
		return move, err
	})
	forfeit, forfeited := errors.AsType[*results.Forfeit](err)
	switch {
	case !forfeited:
		return moves, err
	case Game(moves).Stopped():
		return moves, nil
	case forfeit.Reason == results.IllegalMove:
		return moves, fmt.Errorf("from %s %s; plybench check may show why", end.Position(), forfeit.Detail)
	}
	return moves, fmt.Errorf("it failed from %s: %s", end.Position(), moves[len(moves)-1].Detail)
}

// sensibleMove moves for a program that prints no move, so that it can still be timed through a game.
func sensibleMove(ctx context.Context, state catalog.State, depth int) (catalog.State, error) {
	const deepest = 6
	ours := oursAt(state, catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree)})
	found, err := ours.Program.Search(ctx, ours.Request(min(depth, deepest), 0))
	if err != nil {
		return nil, err
	}
	return found.Play(state)
}

// Stopped reports whether a move passed a limit.
func (g Game) Stopped() bool { return len(g) > 0 && g[len(g)-1].PassedLimit() }

// Complete reports whether no move would have taken longer with a deeper cutoff.
func (g Game) Complete() bool {
	return !slices.ContainsFunc(g, func(m referee.Move) bool { return !m.Complete })
}

// Longest returns the move that took the most time.
func (g Game) Longest() referee.Move {
	if len(g) == 0 {
		return referee.Move{}
	}
	return slices.MaxFunc(g, func(a, b referee.Move) int { return cmp.Compare(a.Seconds(), b.Seconds()) })
}

// Note returns what a results file keeps of a game at a depth.
func (g Game) Note(depth int) *results.PlayedGame {
	note := &results.PlayedGame{Depth: depth, Stopped: g.Stopped(), OutOfMemory: g.Stopped() && g[len(g)-1].Fault == runner.OutOfMemory}
	if longest := g.Longest(); longest.From != nil {
		note.Longest, note.Moves, note.Ply = longest.Seconds(), longest.From.Setup().Moves, longest.From.Ply()
	}
	return note
}
