package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// players returns the user's, and then the two ways to search that a course compares.
func (s Strength) players() []runner.Spec {
	all := slices.Clone(s.Players)
	for _, algo := range []string{catalog.Textbook(search.AlphaBetaTree), search.MonteCarlo().Name} {
		if !slices.ContainsFunc(all, func(e runner.Spec) bool { return e.Name == algo }) {
			all = append(all, ours(algo, catalog.Method{Algo: algo}, player.Limit{}))
		}
	}
	for i := range all {
		if programs.Unlimited(all[i]) {
			all[i].Time = s.Time
		}
	}
	return all
}

// playerJobs has each player meet the opponent on every board that it can play on. A player that
// can play on none is an error.
func (s Strength) playerJobs(ctx context.Context, meter *progress.Meter) (jobs []job, err error) {
	judge := referee.New(s.terms().Limits)
	defer judge.Close()
	opponent := ours("the opponent", catalog.Method{Algo: series.DeepeningAlgorithm()}, player.Limit{Time: s.Time})
	for _, e := range s.players() {
		var unsuited error
		before := len(jobs)
		for _, board := range s.Boards {
			contestant, err := judge.Admit(ctx, e, board)
			if err = programs.BlamePlayer(e.Name, err); runner.IsMisuse(err) {
				unsuited = cmp.Or(unsuited, err)
				continue
			} else if err != nil {
				return nil, err
			}
			name := fmt.Sprintf("%s/%s/player=%s/edit=%s/time=%v/against=%s/games=%d/seed=%d", results.MatchBase, board.Setup().KeyPath(),
				results.NameKey(human.Alias(e.Name)), contestant.Edit(), s.Time, board.Game().Evaluations[0].Name, s.Games, s.Seed)
			config := contest.Match{Start: board, Games: s.Games, Terms: s.terms(), Entrants: [2]runner.Spec{e, opponent}}
			jobs = append(jobs, job{name, timed, func(ctx context.Context, name string) (string, error) { return matchLine(ctx, name, config, meter) }})
		}
		if len(jobs) == before {
			return nil, unsuited
		}
	}
	return jobs, nil
}

func ours(name string, method catalog.Method, limit player.Limit) runner.Spec {
	spec := programs.Ours(catalog.Style{Method: method, Limit: limit})
	spec.Name = name
	return spec
}
