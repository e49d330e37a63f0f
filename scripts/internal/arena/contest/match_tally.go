package contest

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// stale is how many pairs in a row may repeat earlier ones before a test is given up.
const stale = 200

// tally counts pairs in the order in which they were started. In the order of their ends, a
// test would stop on the quick games, and at a point that depends on the machine.
type tally struct {
	Match
	r MatchResult
	// early holds the games that have ended before their turn, by number.
	early   map[int]referee.Game
	counted int

	pairs    []float64 // the mean score of each
	efforts  [2]results.Effort
	openings map[string]bool
	// random and chosen are the plies of the openings, and of the players.
	random, chosen int
	// courses are the pairs that a test has seen. repeats are those that it left out, inARow of them lately.
	courses         map[string]bool
	repeats, inARow int
	transcript      strings.Builder
}

func newTally(c Match, warnings []string) *tally {
	t := &tally{Match: c, early: map[int]referee.Game{}, openings: map[string]bool{}, courses: map[string]bool{}}
	t.r = MatchResult{Warnings: append([]string{}, warnings...), Forfeited: []results.Forfeit{}}
	if c.Test != nil {
		t.r.SPRT = new(c.Test.Judge(t.r.Pentanomial))
	}
	return t
}

func (t *tally) take(g referee.Game) error {
	t.early[g.Number] = g
	for {
		first, hasFirst := t.early[t.counted]
		second, hasSecond := t.early[t.counted+1]
		switch {
		case hasFirst && hasSecond:
			t.countPair(first, second)
		case hasFirst && t.counted+1 == t.Games:
			t.countPair(first)
		default:
			return nil
		}
		if t.Progress != nil {
			t.Progress(t.counted, t.r.Pentanomial, t.r.SPRT)
		}
		if t.Test != nil && (t.r.SPRT.Result != elo.Undecided || t.inARow >= stale) {
			return referee.ErrEnough
		}
	}
}

// countPair takes two games, or the last of an odd number.
func (t *tally) countPair(pair ...referee.Game) {
	for _, g := range pair {
		delete(t.early, g.Number)
	}
	t.counted += len(pair)
	opening := pair[0].Start.Position()
	t.openings[opening] = true
	if t.Test != nil && t.repeated(opening, pair) {
		return
	}
	points := 0.0
	for _, g := range pair {
		t.countGame(g)
		points += g.Score
	}
	t.pairs = append(t.pairs, points/float64(len(pair)))
	if len(pair) == 2 {
		t.r.Pentanomial.Add(points)
	}
	if t.Test != nil {
		t.r.SPRT = new(t.Test.Judge(t.r.Pentanomial))
	}
}

// repeated reports whether a pair starts and ends as an earlier one did, and so is no new evidence.
func (t *tally) repeated(opening string, pair []referee.Game) bool {
	course := opening
	for _, g := range pair {
		course += fmt.Sprintln(g.End.Position(), g.End.Ply()-g.Start.Ply())
	}
	if t.courses[course] {
		t.repeats, t.inARow = t.repeats+1, t.inARow+1
		return true
	}
	t.courses[course], t.inARow = true, 0
	return false
}

func (t *tally) countGame(g referee.Game) {
	verdict := "draw"
	switch g.Score {
	case 1:
		t.r.Wins, verdict = t.r.Wins+1, g.Side().String()+" wins"
	case 0:
		t.r.Losses, verdict = t.r.Losses+1, g.Side().Other().String()+" wins"
	default:
		t.r.Draws++
	}
	for i, effort := range g.Efforts {
		t.efforts[i].Add(effort)
	}
	if g.Forfeit == nil {
		t.random, t.chosen = t.random+g.Start.Ply()-t.Start.Ply(), t.chosen+g.End.Ply()-g.Start.Ply()
	} else {
		t.countForfeit(g)
		verdict += " by forfeit"
	}
	if t.Record {
		names := human.Aliases([]string{g.Players[game.Dark^g.Side()].Name, g.Players[game.Light^g.Side()].Name})
		line := g.End.Setup().Moves
		if g.Start.Setup().Position != t.Start.Setup().Position { // a book's, which the moves do not lead to
			line = positions.Text(t.Start, g.End)
		}
		fmt.Fprintf(&t.transcript, "# game %d: dark %s, light %s: %s\n%s\n", g.Number+1, names[0], names[1], verdict, line)
	}
}

func (t *tally) countForfeit(g referee.Game) {
	loser := &t.r.Players[int(g.Score)]
	if loser.Failures == 0 {
		t.r.Warnings = append(t.r.Warnings, fmt.Sprintf("%s forfeited game %d: %v", g.Forfeit.Player, g.Forfeit.Game, g.Forfeit))
	}
	loser.Failures++
	t.r.Forfeits, t.r.Forfeited = t.r.Forfeits+1, append(t.r.Forfeited, *g.Forfeit)
}
