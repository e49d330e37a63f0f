package wholegame

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/results"
)

// RandomPlies start each game, as the game cutoff is defined.
const RandomPlies = 4

// LongestGame ends a game whose rules let it go on for ever.
const LongestGame = 1000

// Move is one search of a game.
type Move struct {
	// State is the position that was searched.
	State   catalog.State
	Seconds float64
	search.Counts
	// Complete says that a deeper cutoff would have done no more work.
	Complete bool
}

// Game is a game of a search against itself.
type Game struct {
	Moves []Move
	// Stopped says that the last move passed a limit, which ended the game; OutOfMemory, which limit.
	Stopped, OutOfMemory bool
}

// Complete reports whether no move would have taken longer with a deeper cutoff.
func (g Game) Complete() bool {
	return !slices.ContainsFunc(g.Moves, func(m Move) bool { return !m.Complete })
}

// Longest returns the move that took the most time.
func (g Game) Longest() Move {
	if len(g.Moves) == 0 {
		return Move{}
	}
	return slices.MaxFunc(g.Moves, func(a, b Move) int { return cmp.Compare(a.Seconds, b.Seconds) })
}

// Opening returns the position after the random plies of the game with the given number.
func Opening(start catalog.State, seed uint64, number int) catalog.State {
	return openings.Wander(start, RandomPlies, rand.New(rand.NewPCG(seed, uint64(number))))
}

// largeTree is so many nodes held that a collection costs little beside building them.
const largeTree = 100_000

// Play plays from a position with searches to a fixed depth, until the game ends or a
// move passes the limit. subject must be prepared, so that every move shares its table.
func Play(ctx context.Context, subject catalog.Subject, from catalog.State, depth int, limit time.Duration) (Game, error) {
	var g Game
	for s := from; s.Outcome() == game.Ongoing && len(g.Moves) < LongestGame; {
		move, result, err := searchAt(ctx, subject, s, depth, limit)
		g.Moves = append(g.Moves, move)
		if stoppedByLimit(ctx, err) {
			g.Stopped, g.OutOfMemory = true, errors.Is(err, search.ErrTreeTooLarge)
			return g, nil
		}
		if err != nil {
			return g, err
		}
		if move.PeakNodes >= largeTree {
			runtime.GC() // or the next move's tree would have to fit beside this one
		}
		s = s.After(result.PV[0])
	}
	return g, nil
}

func searchAt(ctx context.Context, subject catalog.Subject, s catalog.State, depth int, limit time.Duration) (Move, search.Result, error) {
	here, err := subject.At(s)
	if err != nil {
		return Move{}, search.Result{}, err
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	start := time.Now()
	result, err := here.Search(limited, depth)
	return Move{s, time.Since(start).Seconds(), result.Counts, result.Complete && err == nil}, result, err
}

func stoppedByLimit(ctx context.Context, err error) bool {
	return ctx.Err() == nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, search.ErrTreeTooLarge))
}

// Note returns what a results file keeps of a game at a depth.
func (g Game) Note(depth int) *results.PlayedGame {
	note := &results.PlayedGame{Depth: depth, Stopped: g.Stopped, OutOfMemory: g.OutOfMemory}
	if longest := g.Longest(); longest.State != nil {
		note.Longest, note.Moves, note.Ply = longest.Seconds, longest.State.Setup().Moves, longest.State.Ply()
	}
	return note
}
