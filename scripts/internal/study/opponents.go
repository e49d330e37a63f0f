package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// opponents are the players that a course hands out.
var opponents = []string{"simple", catalog.Random, catalog.Greedy}

const (
	// mostGames are played against each, if there is time.
	mostGames = 20
	// openingPlies are random, so that the games of two players that leave nothing to chance differ.
	openingPlies = 4
)

// playOpponents adds the matches that the file lacks, of each of the user's searches on its main board, to it and to findings.
func (s Study) playOpponents(ctx context.Context, findings *cutoffs.Findings, meter *progress.Meter) error {
	_, err := AddTo(s.File(), func(file *resultfile.Journal, set *results.Set) error {
		for _, e := range s.mainEntries() {
			line, swept := lineOf(e, findings)
			if !swept || e.NoGames() != nil || e.Set != nil || e.Program.Traits().PrintsFigures { // a command need print no move
				continue
			}
			writer := set.Begin(results.Settings{Exec: line.Program.Command, Program: line.Program.Name, Edit: line.Program.Edit}, "")
			for _, opponent := range opponents {
				if slices.ContainsFunc(line.Matches, func(m results.Matched) bool { return m.Opponent == opponent }) {
					continue
				}
				meter.Update(fmt.Sprintf("%s against the %s player", e.Label(), opponent), s.matchTime())
				matched, err := s.match(ctx, e, s.matchDepth(line), opponent)
				if err != nil && ctx.Err() == nil { // the rest of the study is still worth having
					meter.Say("warning: %s played no match: %v", e.Label(), err)
					break
				}
				if err = cmp.Or(ctx.Err(), err); err != nil {
					return err
				}
				if err := file.Append(writer.Headed(results.Lines(results.Note{Series: e.Name, Matched: matched}))); err != nil {
					return err
				}
				line.Matches = append(line.Matches, *matched)
			}
		}
		return nil
	})
	return err
}

// matchTime is when a match starts no more games. It is in step with the limit, so that a quick study stays quick.
func (s Study) matchTime() time.Duration { return min(s.Settings.Limit, 30*time.Second) }

// matchDepth is the deepest, up to the game cutoff, at which a match has time for most of its games.
func (s Study) matchDepth(line cutoffs.Line) int {
	if !line.TakesDepth() {
		return 0
	}
	const movesWorth = 2 // a game against a weak player takes about so many of the longest move
	depth := 1
	if g := line.Game; g != nil {
		for _, d := range g.Depths {
			if d.Depth <= g.Cutoff && d.Seconds*movesWorth*mostGames <= s.matchTime().Seconds() {
				depth = d.Depth
			}
		}
	}
	return depth
}

func (s Study) match(ctx context.Context, e *series.Entry, depth int, opponent string) (*results.Matched, error) {
	other, err := programs.ReadPlayer(opponent)
	if err != nil {
		return nil, err
	}
	own, began := e.Program.Spec, s.Survey.Clock.Now()
	own.Program = cmp.Or(e.Program.Traits().Search(e.Method.Algo).Program, own.Program)
	own.Name, own.Method, own.Depth = e.Method.Algo, e.Method, depth
	r, err := contest.Play(ctx, contest.Match{
		Start: e.State, Entrants: [2]runner.Spec{own, other}, Games: mostGames,
		Terms:  contest.Terms{Seed: 1, OpeningPlies: openingPlies, Limits: referee.Limits{Stall: max(s.Survey.Budget, referee.UsualStall), Memory: s.Settings.Memory}},
		Enough: func() bool { return s.Survey.Clock.Since(began) > s.matchTime() },
	})
	if err != nil {
		return nil, err
	}
	matched := &results.Matched{Opponent: opponent, Depth: depth, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, Forfeits: r.Forfeits}
	if len(r.Forfeited) > 0 {
		matched.Offence = r.Forfeited[0].Error()
	}
	return matched, nil
}
