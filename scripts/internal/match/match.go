// Package match plays two players against each other, and says which is stronger.
package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/machine"
)

// Config is a match to play.
type Config struct {
	Start    catalog.State
	Entrants [2]Entrant
	// Games are played in pairs: the same opening, with the colours swapped.
	Games int
	Seed  uint64
	// OpeningPlies is how many random plies start a pair, or [Automatic].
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
	openings := newOpenings(c.Start, (c.Games+1)/2, c.OpeningPlies, c.Seed)
	tables := make([]*table, c.tables())
	for i := range tables {
		var err error
		if tables[i], err = newTable(c); err != nil {
			return nil, err
		}
	}
	games := make([]Game, c.Games)
	var taken, ended atomic.Int64
	var group sync.WaitGroup
	for _, t := range tables {
		group.Go(func() {
			for i := int(taken.Add(1) - 1); i < c.Games && ctx.Err() == nil; i = int(taken.Add(1) - 1) {
				games[i] = t.play(ctx, openings[i/2], i)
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
	return newResult(c, games, distinct(openings)), nil
}

// tables returns how many games can be played at once, within the cores and the memory.
func (c Config) tables() int {
	threads, bytes := 1, int64(0)
	for _, e := range c.Entrants {
		threads = max(threads, e.Threads)
		if bytes += cmp.Or(e.TableBytes, search.DefaultTableBytes); e.Algo == "tree" {
			bytes += e.TreeBytes
		}
	}
	return max(1, min(runtime.GOMAXPROCS(0)/threads, int(machine.Memory()/2/bytes), c.Games))
}

// table is where one game at a time is played.
type table struct {
	Config
	players [2]catalog.Player
	dice    [2]rand.PCG
}

func newTable(c Config) (*table, error) {
	t := &table{Config: c}
	for i, e := range c.Entrants {
		var err error
		if e.Algo == Human {
			return nil, errors.New("a person cannot play a match; use plybench play")
		}
		if t.players[i], err = c.Start.Player(e.Style, &t.dice[i]); err != nil {
			return nil, fmt.Errorf("player %q: %w", e.Name, err)
		}
	}
	return t, nil
}
