// Package match plays two players against each other, and says which is stronger.
package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Config is a match to play.
type Config struct {
	Start    catalog.State
	Entrants [2]entrant.Entrant
	// Games are played in pairs: the same opening, with the colours swapped.
	Games int
	Seed  uint64
	// OpeningPlies is how many random plies start a pair, or [openings.Automatic].
	OpeningPlies int
	// Progress, if set, is told how many games have ended.
	Progress func(games int)
}

// Play plays the match on all cores. Unless a player thinks by the clock or on
// several threads, the result depends on the seed alone.
func Play(ctx context.Context, c Config) (*Result, error) {
	if c.Start.Outcome() != game.Ongoing {
		return nil, errors.New("the game is already over in the starting position")
	}
	if err := c.Start.Verify(c.Entrants[0].Method, c.Entrants[1].Method); err != nil {
		return nil, err
	}
	starts := openings.New(c.Start, (c.Games+1)/2, c.OpeningPlies, c.Seed)
	atOnce, err := c.tables()
	if err != nil {
		return nil, err
	}
	tables := make([]*table, atOnce)
	for i := range tables {
		tables[i], err = newTable(c)
		if err != nil {
			return nil, err
		}
	}
	games := make([]Game, c.Games)
	var taken, ended atomic.Int64
	var group conc.WaitGroup // which hands a panic in a user's game on to the caller
	for _, t := range tables {
		group.Go(func() {
			for i := int(taken.Add(1) - 1); i < c.Games && ctx.Err() == nil; i = int(taken.Add(1) - 1) {
				games[i] = t.play(ctx, starts[i/2], i)
				if done := int(ended.Add(1)); c.Progress != nil {
					c.Progress(done)
				}
			}
		})
	}
	group.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	result := newResult(c, games, openings.Distinct(starts))
	if warning := crowdedOut(c.Start, starts, games); warning != "" {
		result.Warnings = append(result.Warnings, warning)
	}
	return result, nil
}

// crowdedOut warns of openings that left the players little of the game to play.
func crowdedOut(start catalog.State, starts []catalog.State, games []Game) string {
	random, played := 0, 0
	for i, g := range games {
		random += len(starts[i/2].History()) - len(start.History())
		played += g.efforts[0].moves + g.efforts[1].moves
	}
	if played >= random {
		return ""
	}
	return fmt.Sprintf("the random openings took up %s of the plies, so the result says little about the players; lower --random-plies",
		units.Percent(float64(random)/float64(random+played)))
}

// tables returns how many games can be played at once, within the cores and the memory.
func (c Config) tables() (int, error) {
	threads, bytes := 1, int64(1)
	for _, e := range c.Entrants {
		threads, bytes = max(threads, e.Threads), bytes+e.Memory()
	}
	spare := machine.Memory() / 2
	if bytes > spare {
		return 0, fmt.Errorf("the two players need %s together, which is more than the %s that this machine can spare", units.Bytes(float64(bytes)), units.Bytes(float64(spare)))
	}
	return max(1, min(runtime.GOMAXPROCS(0)/threads, int(spare/bytes), c.Games)), nil
}

// table is where one game at a time is played.
type table struct {
	Config
	players [2]*catalog.Player
	dice    [2]rand.PCG
}

func newTable(c Config) (*table, error) {
	t := &table{Config: c}
	for i, e := range c.Entrants {
		var err error
		if e.Algo == entrant.Human {
			return nil, errors.New("a person cannot play a match; use plybench play")
		}
		t.players[i], err = c.Start.Player(e.Style, &t.dice[i])
		if err != nil {
			return nil, fmt.Errorf("player %q: %w", e.Name, err)
		}
	}
	return t, nil
}
