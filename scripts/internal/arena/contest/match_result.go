package contest

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// MatchResult is how a match went, for the first entrant.
type MatchResult struct {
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

	// Pentanomial counts the whole pairs, and SPRT is nil if there was no test.
	Pentanomial elo.Pentanomial   `json:"pentanomial"`
	SPRT        *elo.SPRTStatus   `json:"sprt,omitempty"`
	Forfeits    int               `json:"forfeits"`
	Forfeited   []results.Forfeit `json:"forfeited"`

	// Transcript has each game as a comment and a line of moves for --moves, if it was asked for.
	Transcript string `json:"-"`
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

func (t *tally) result() *MatchResult {
	r := &t.r
	r.Score = (float64(r.Wins) + float64(r.Draws)/2) / float64(r.Wins+r.Draws+r.Losses)
	r.Openings, r.Transcript = len(t.openings), t.transcript.String()
	r.Elo, r.EloLow, r.EloHigh = elo.Rate(t.pairs, t.independent())
	for i, e := range t.efforts {
		p := &r.Players[i]
		p.Name, p.Moves, p.Depth, p.Late = t.Entrants[i].Name, e.Moves, e.Depth(), e.Late
		p.Seconds, p.LongestSeconds = e.Seconds(), e.Longest.Seconds()
		if limit := t.Entrants[i].Time; e.Late > 0 {
			t.warn("%s overstepped its %v by more than %v in %d of %s", p.Name, limit, referee.Allowance(limit), e.Late, human.Plural(e.Moves, "move"))
		}
	}
	if t.random > t.chosen && t.Book == nil {
		t.warn("the random openings took up %s of the plies, so the result says little about the players; lower --random-plies",
			human.Percent(float64(t.random)/float64(t.random+t.chosen)))
	}
	return r
}

func (t *tally) warn(format string, args ...any) {
	t.r.Warnings = append(t.r.Warnings, fmt.Sprintf(format, args...))
}

// independent returns how many of the pairs are evidence of their own, and warns of the others.
func (t *tally) independent() int {
	usesChance := func(e runner.Spec) bool { return e.Algo == catalog.Random || programs.AlgorithmOf(e).Depthless }
	switch {
	case t.repeats > 0:
		t.warn("the openings ran out, and the test left out %s that repeated earlier ones", human.Plural(t.repeats, "pair"))
	case t.Test == nil && len(t.openings) < len(t.pairs) && !slices.ContainsFunc(t.Entrants[:], usesChance):
		t.warn("%d pairs share %s, so games repeat; the interval counts each opening once", len(t.pairs), human.Plural(len(t.openings), "opening"))
		return len(t.openings)
	}
	return len(t.pairs)
}
