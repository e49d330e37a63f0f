package referee

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Fixture is a game to play.
type Fixture struct {
	Start   catalog.State
	Players [2]*Contestant
	// Number counts the games between the two, from 0. The first player is dark in the even ones.
	Number int
	Seed   uint64
}

// Side returns that of the first player.
func (f Fixture) Side() game.Side { return game.Side(f.Number % 2) }

// Game is a fixture that has been played.
type Game struct {
	Fixture
	// Score is that of the first player: 0, 0.5 or 1.
	Score   float64
	End     catalog.State
	Efforts [2]results.Effort
	// Forfeit is nil if the game was played to its end.
	Forfeit *results.Forfeit
}

// Allowance is how far past a player's own time a move may come before it is late: what "search --time" promises.
func Allowance(limit time.Duration) time.Duration { return max(20*time.Millisecond, limit/50) }

// play starts a game again that was lost on time while plybench was suspended.
func (r *Referee) play(ctx context.Context, f Fixture, seats [2]Seat) (Game, error) {
	for {
		g, lastMove, err := r.playOnce(ctx, f, seats)
		if err != nil || g.Forfeit == nil || g.Forfeit.Reason != results.OverTime || !r.suspensions.Since(lastMove) {
			return g, cmp.Or(ctx.Err(), err)
		}
	}
}

func (r *Referee) playOnce(ctx context.Context, f Fixture, seats [2]Seat) (g Game, lastMove time.Time, err error) {
	g = Game{Fixture: f, End: f.Start}
	for i, seat := range seats {
		seat.NewGame(*rand.NewPCG(f.Seed, uint64(2*f.Number+i+1)))
	}
	for g.End.Outcome() == game.Ongoing && err == nil {
		lastMove = time.Now()
		err = r.move(ctx, &g, seats, lastMove)
	}
	stderr := endAll(seats, f.Players)
	if forfeit, ok := errors.AsType[*results.Forfeit](err); ok {
		who := g.mover()
		forfeit.Game, forfeit.Player, forfeit.Opponent = f.Number+1, f.Players[who].Name, f.Players[1-who].Name
		forfeit.Position, forfeit.Moves = g.End.Position(), g.End.Setup().Moves
		forfeit.Detail, forfeit.Stderr = prose.Printable(forfeit.Detail), cmp.Or(forfeit.Stderr, stderr[who])
		g.Forfeit, err = forfeit, nil
	}
	switch g.End.Outcome() { // a game that is still ongoing was forfeited by its mover
	case game.Draw:
		g.Score = 0.5
	case game.Win:
		g.Score = float64(1 - g.mover())
	default:
		g.Score = float64(g.mover())
	}
	return g, lastMove, err
}

// mover returns the index of the player that is to move.
func (g *Game) mover() int { return int(g.End.Mover() ^ g.Side()) }

// suspect is the time of a move from which it is worth asking whether a pause was in it.
const suspect = time.Second

func (r *Referee) move(ctx context.Context, g *Game, seats [2]Seat, asked time.Time) error {
	who := g.mover()
	move, err := seats[who].Move(ctx, g.End)
	if err != nil {
		return err
	}
	effort := results.Effort{Moves: 1}
	if move.Took > 0 && (move.Took < suspect || !r.suspensions.Since(asked)) {
		effort.Timed, effort.Total, effort.Longest = 1, move.Took, move.Took
	}
	if own := g.Players[who].Time; own > 0 && effort.Total > own+Allowance(own) {
		effort.Late = 1
	}
	if move.Depth > 0 {
		effort.Limited, effort.Depths = 1, move.Depth
	}
	g.Efforts[who].Add(effort)
	g.End = move.After
	return nil
}

// endAll ends programs together, as each may be waited for.
func endAll(seats [2]Seat, players [2]*Contestant) (stderr [2]string) {
	var ending sync.WaitGroup
	for i, seat := range seats {
		if players[i].newRival != nil {
			ending.Go(func() { stderr[i] = seat.End() })
		}
	}
	ending.Wait()
	return stderr
}
