package check

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/results"
)

// lookForWeakness plays the program against a search of the same depth with no evaluation. It starts at the
// cheapest depth that has the same side to move at its cutoff, and goes up to the given one while there is doubt.
//
// The test is a bet, of half the stake each game, that the program will lose. If it loses no more often than it
// wins, then by Ville's inequality the stake has under 1 chance in 1,000 of ever growing 1,000 times.
func (c *checker) lookForWeakness(ctx context.Context, deepest int, evaluation string) error {
	const beyondDoubt, hopeless, mostGames = 1000, 0.01, 120
	c.allow(0.9)
	for depth := 2 - deepest%2; depth <= deepest; depth += 2 {
		stake, losses, wins := 1.0, 0, 0
		for games := 1; games <= mostGames && stake > hopeless; games++ {
			c.show("playing %s against a search with no evaluation, game %d", c.entry.Label(), games)
			// Which way to break ties is the stronger depends on the game, so the opponent changes it when it loses.
			switch outcome, err := c.playAgainstNoEvaluation(ctx, depth, uint64(games), wins%2 == 0); {
			case err != nil:
				c.leaveOut("weak, as it did not finish enough games")
				return ctx.Err()
			case outcome == game.Loss:
				stake, losses = stake*1.5, losses+1
			case outcome == game.Win:
				stake, wins = stake*0.5, wins+1
			}
			if stake >= beyondDoubt {
				c.note(results.Weak, "At depth %d it lost %d of %d games, and won %d, against a search of that depth with no evaluation. "+
					"It prefers the moves that our evaluation %q likes least, so look at the sign of its own.", depth, losses, games, wins, evaluation)
				return nil
			}
		}
	}
	return nil
}

var errUnplayable = errors.New("the game cannot go on")

// playAgainstNoEvaluation returns how a game ends for the program. Once the end is within the cutoff, it is played out for both.
func (c *checker) playAgainstNoEvaluation(ctx context.Context, depth int, number uint64, randomTies bool) (game.Outcome, error) {
	const randomPlies = 4
	random, own, begun := rand.New(rand.NewPCG(number, 2)), game.Side(number%2), false
	_, end, err := referee.Play(ctx, c.entry.State, func(ctx context.Context, s catalog.State) (referee.Move, error) {
		t, err := c.oracle.truthOf(ctx, s, depth)
		switch safe := t.safeMoves(); {
		case err != nil || !c.inTime():
			return referee.Move{}, errUnplayable
		case t.best().Decisive():
			return referee.Move{To: s.After(slices.Index(t.values, t.best()))}, nil
		case s.Ply() < c.entry.State.Ply()+randomPlies || s.InMidTurn() && !begun || s.Mover() != own && randomTies:
			return referee.Move{To: s.After(safe[random.IntN(len(safe))])}, nil
		case s.Mover() != own:
			return referee.Move{To: s.After(safe[0])}, nil
		case !c.canAsk(s):
			return referee.Move{}, errUnplayable
		}
		r := c.request(s, depth)
		r.Seed, r.Continues, begun = number, begun, true
		sample, err := c.entry.Program.Search(ctx, r)
		if err != nil || !sample.Finished() {
			return referee.Move{}, errUnplayable
		}
		next, err := sample.Play(s)
		return referee.Move{To: next}, err
	})
	switch {
	case err != nil || end.Outcome() == game.Draw:
		return game.Draw, err
	case (end.Mover() == own) == (end.Outcome() == game.Win):
		return game.Win, nil
	}
	return game.Loss, nil
}

// safeMoves returns those that do not lose within the cutoff.
func (t truth) safeMoves() (safe []int) {
	for i := range t.values {
		if t.losesIn(i) == never {
			safe = append(safe, i)
		}
	}
	return safe
}
