package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Result is how a match went, for the first entrant.
type Result struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Score is the share of the points, a draw being half of one.
	Score float64 `json:"score"`
	// EloLow and EloHigh bound Elo with 95% confidence.
	Elo     float64 `json:"elo"`
	EloLow  float64 `json:"elo_low"`
	EloHigh float64 `json:"elo_high"`
	// Openings is how many different ones there were.
	Openings int       `json:"openings"`
	Players  [2]Effort `json:"players"`
	// Warnings tell of forfeits, late moves and repeated games.
	Warnings []string `json:"warnings"`

	Games []Game `json:"-"`
}

// Effort is how one player thought.
type Effort struct {
	Name  string `json:"name"`
	Moves int    `json:"moves"`
	// Depth is the mean over the searches that ended by their limit and not by a proof.
	Depth          float64 `json:"depth"`
	Seconds        float64 `json:"seconds_per_move"`
	LongestSeconds float64 `json:"longest_seconds"`
	// Late is the moves that overstepped the time, and Failures the games forfeited.
	Late     int `json:"late"`
	Failures int `json:"failures"`
}

func newResult(c Config, games []Game, openings int) *Result {
	r := &Result{Openings: openings, Warnings: []string{}, Games: games}
	var efforts [2]effort
	for _, g := range games {
		*map[float64]*int{1: &r.Wins, 0.5: &r.Draws, 0: &r.Losses}[g.Score]++
		r.Score += g.Score
		for i := range efforts {
			efforts[i].add(g.efforts[i])
			if g.efforts[i].failures > 0 && efforts[i].failures == 1 {
				r.Warnings = append(r.Warnings, g.Failure)
			}
		}
	}
	r.Score /= float64(len(games))

	var pairs []float64
	for pair := range slices.Chunk(games, 2) {
		pairs = append(pairs, (pair[0].Score+pair[len(pair)-1].Score)/2)
	}
	independent := len(pairs)
	if openings < len(pairs) && !slices.ContainsFunc(c.Entrants[:], func(e entrant.Entrant) bool { return e.Algo == catalog.Random }) {
		independent = openings
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d pairs share %s, so games repeat; the interval counts each opening once",
			len(pairs), prose.Plural(openings, "opening")))
	}
	r.Elo, r.EloLow, r.EloHigh = elo.Rate(pairs, independent)

	for i, e := range efforts {
		r.Players[i] = Effort{
			Name: c.Entrants[i].Name, Moves: e.moves, Depth: float64(e.depths) / float64(max(e.limited, 1)),
			Seconds: e.total.Seconds() / float64(max(e.moves, 1)), LongestSeconds: e.longest.Seconds(), Late: e.late, Failures: e.failures,
		}
		if limit := c.Entrants[i].Time; e.late > 0 {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s overstepped its %v by more than %v in %d of %s",
				c.Entrants[i].Name, limit, allowance(limit), e.late, prose.Plural(e.moves, "move")))
		}
	}
	return r
}

// Transcript returns each game as a comment and a line of moves for --moves.
func (r *Result) Transcript() string {
	var text strings.Builder
	for i, g := range r.Games {
		verdict := map[float64]string{1: g.Side.String() + " wins", 0.5: "draw", 0: g.Side.Other().String() + " wins"}[g.Score]
		if g.Failure != "" {
			verdict += " by forfeit"
		}
		fmt.Fprintf(&text, "# game %d: dark %s, light %s: %s\n%s\n", i+1,
			r.Players[game.Dark^g.Side].Name, r.Players[game.Light^g.Side].Name, verdict, g.End.Setup().Moves)
	}
	return text.String()
}
