// Package contest plays many games and rates their players: a match of two, or a tournament of many.
package contest

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// Terms are how games are played, in a match or a tournament.
type Terms struct {
	Seed uint64
	// OpeningPlies is how many random plies start a pair of games, or [positions.AutomaticPlies].
	OpeningPlies int
	// Book, if set, has the lines of a set file that are the openings instead.
	Book *positions.Set
	referee.Limits
	// Cores is how many to play on, or 0 for all.
	Cores int
}

// Match is two players who are to meet.
type Match struct {
	Start    catalog.State
	Entrants [2]runner.Spec
	// Games are played in pairs: the same opening, with the colours swapped. With a Test, 0 is no limit.
	Games int
	Terms
	// Test, if set, ends the match as soon as it is decided.
	Test *elo.SPRT
	// Enough, if set, is asked before each pair but the first, and ends the match by saying so.
	Enough func() bool
	// Record asks for [Result.Transcript].
	Record bool
	// Progress, if set, is told how many games have been counted, and how any test stands.
	Progress func(games int, pairs elo.Pentanomial, test *elo.SPRTStatus)
}

// Play plays the match. Between built-in players that think neither by the clock nor on
// several threads, the result depends on the seed alone.
func Play(ctx context.Context, c Match) (_ *MatchResult, err error) {
	if c.Start.Outcome() != game.Ongoing {
		return nil, errors.New("the game is already over in the starting position")
	}
	if c.Book, err = c.Book.AsBook(ctx, c.Start); err != nil {
		return nil, err
	}
	r := referee.New(c.Limits)
	defer r.Close()
	var players [2]*referee.Contestant
	var warnings []string
	for i, e := range c.Entrants {
		players[i], err = r.Admit(ctx, e, c.Start)
		if err != nil {
			return nil, programs.BlamePlayer(e.Name, err)
		}
		warnings = append(warnings, players[i].Warnings...)
	}
	tables, err := referee.Tables(c.Cores, players[:]...)
	if err != nil {
		return nil, err
	}
	t := newTally(c, slices.Compact(warnings))
	if err := r.PlayAll(ctx, tables, c.fixtures(players), t.take); err != nil {
		return nil, err
	}
	return t.result(), nil
}

func (c Match) fixtures(players [2]*referee.Contestant) iter.Seq[referee.Fixture] {
	var opening func(pair int) catalog.State
	if c.Test != nil || c.Book != nil {
		stream := positions.NewOpeningStream(c.Start, c.Book, c.OpeningPlies, c.Seed)
		opening = func(int) catalog.State { return stream.Next() }
	} else {
		all := positions.Openings(c.Start, (c.Games+1)/2, c.OpeningPlies, c.Seed)
		opening = func(pair int) catalog.State { return all[pair] }
	}
	return func(yield func(referee.Fixture) bool) {
		for f := (referee.Fixture{Players: players, Seed: c.Seed}); c.Games == 0 || f.Number < c.Games; f.Number++ {
			if f.Number%2 == 0 {
				if f.Number > 0 && c.Enough != nil && c.Enough() {
					return
				}
				f.Start = opening(f.Number / 2)
			}
			if !yield(f) {
				return
			}
		}
	}
}
