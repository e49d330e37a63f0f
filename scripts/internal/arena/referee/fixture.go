package referee

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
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

// play starts a game again that was lost on time while plybench was suspended.
func (r *Referee) play(ctx context.Context, f Fixture, seats [2]*Seat) (Game, error) {
	for {
		g, lastMove, err := r.playOnce(ctx, f, seats)
		if err != nil || g.Forfeit == nil || g.Forfeit.Reason != results.OverTime || !r.suspensions.Since(lastMove) {
			return g, cmp.Or(ctx.Err(), err)
		}
	}
}

func (r *Referee) playOnce(ctx context.Context, f Fixture, seats [2]*Seat) (g Game, lastMove time.Time, err error) {
	g = Game{Fixture: f}
	for i, seat := range seats {
		seat.Request.Seed, seat.Request.Stream = f.Seed, uint64(2*f.Number+i+1)
	}
	clock := player.Clock{Left: r.Clock.Base, Increment: r.Clock.Increment}
	clocks := [2]player.Clock{clock, clock}
	_, g.End, err = Play(ctx, f.Start, func(ctx context.Context, state catalog.State) (move Move, err error) {
		who := f.playerAt(state)
		if lastMove = time.Now(); r.Clock.Base > 0 {
			move, err = seats[who].moveOnClock(ctx, state, clocks[who], clocks[1-who])
		} else {
			move, err = seats[who].Move(ctx, state)
		}
		if err != nil {
			return move, err
		}
		effort := r.effortOf(f.Players[who], move, lastMove)
		g.Efforts[who].Add(effort)
		if clocks[who].Left -= effort.Total; !move.To.InMidTurn() {
			clocks[who].Left += r.Clock.Increment
		}
		return move, nil
	})
	stderr, who := endAll(seats), f.playerAt(g.End)
	if forfeit, ok := errors.AsType[*results.Forfeit](err); ok {
		forfeit.Game, forfeit.Player, forfeit.Opponent = f.Number+1, f.Players[who].Name, f.Players[1-who].Name
		forfeit.Position, forfeit.Moves = g.End.Position(), g.End.Setup().Moves
		forfeit.Detail, forfeit.Stderr = human.Printable(forfeit.Detail), cmp.Or(forfeit.Stderr, stderr[who])
		g.Forfeit, err = forfeit, nil
	}
	switch outcome := g.End.Outcome(); {
	case outcome == game.Win:
		g.Score = float64(1 - who)
	case outcome == game.Loss || g.Forfeit != nil:
		g.Score = float64(who)
	default:
		g.Score = 0.5
	}
	return g, lastMove, err
}

// playerAt returns the index of the player that is to move.
func (f Fixture) playerAt(state catalog.State) int { return int(state.Mover() ^ f.Side()) }

// suspect is the time of a move from which it is worth asking whether a pause was in it.
const suspect = time.Second

func (r *Referee) effortOf(c *Contestant, move Move, asked time.Time) results.Effort {
	effort := results.Effort{Moves: 1}
	if took := move.Took(); took > 0 && (took < suspect || !r.suspensions.Since(asked)) {
		effort.Timed, effort.Total, effort.Longest = 1, took, took
	}
	if c.Time > 0 && effort.Total > c.Time+Allowance(c.Time) {
		effort.Late = 1
	}
	depth := move.Depth
	if c.Time == 0 && c.Nodes == 0 {
		depth = cmp.Or(depth, c.Depth)
	}
	if depth > 0 && !move.Proven {
		effort.Limited, effort.Depths = 1, depth
	}
	return effort
}

// endAll ends programs together, as each may be waited for.
func endAll(seats [2]*Seat) (stderr [2]string) {
	var ending sync.WaitGroup
	ending.Go(func() { stderr[0] = seats[0].End() })
	stderr[1] = seats[1].End()
	ending.Wait()
	return stderr
}
