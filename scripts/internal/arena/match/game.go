package match

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// Game is one game of a match.
type Game struct {
	// Side is the side of the first entrant, and Score what it made: 0, 0.5 or 1.
	Side  game.Side
	Score float64
	End   catalog.State
	// Failure is why a player forfeited, if one did.
	Failure string

	efforts [2]effort
}

// effort adds up how one player thought.
type effort struct {
	moves, late, failures int
	total, longest        time.Duration
	// Only searches that the limit ended show how deep a player can look.
	limited, depths int
}

func (e *effort) add(other effort) {
	e.moves, e.late, e.failures = e.moves+other.moves, e.late+other.late, e.failures+other.failures
	e.total, e.longest = e.total+other.total, max(e.longest, other.longest)
	e.limited, e.depths = e.limited+other.limited, e.depths+other.depths
}

// allowance is how far past its time a move may come: what "search --time" promises.
func allowance(limit time.Duration) time.Duration { return max(20*time.Millisecond, limit/50) }

// play plays game number n. The first entrant is dark in the first game of a pair.
func (t *table) play(ctx context.Context, s catalog.State, n int) Game {
	g := Game{Side: game.Side(n % 2)}
	for i := range t.dice {
		t.dice[i].Seed(t.Seed, uint64(2*n+i+1))
		t.players[i].NewGame()
	}
	for s.Outcome() == game.Ongoing && ctx.Err() == nil {
		who := int(s.Mover() ^ g.Side)
		start := time.Now()
		choice, err := t.players[who].Choose(ctx, s)
		if err != nil {
			g.efforts[who].failures++
			g.Failure = fmt.Sprintf("%s forfeited game %d: %v", t.Entrants[who].Name, n+1, err)
			break
		}
		took, limit := time.Since(start), t.Entrants[who].Time
		move := effort{moves: 1, total: took, longest: took}
		if limit > 0 && took > limit+allowance(limit) {
			move.late = 1
		}
		if choice.Depth > 0 && !choice.Proven {
			move.limited, move.depths = 1, choice.Depth
		}
		g.efforts[who].add(move)
		s = s.After(choice.Move)
	}
	// A game that is still ongoing was forfeited by its mover.
	g.End, g.Score = s, map[game.Outcome]float64{game.Draw: 0.5, game.Win: 1}[s.Outcome()]
	if s.Mover() != g.Side {
		g.Score = 1 - g.Score
	}
	return g
}
