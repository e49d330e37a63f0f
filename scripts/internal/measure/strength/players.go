package strength

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/arena/match"
	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// players returns the user's, and then the two ways to search that a course compares.
func (s Config) players() []entrant.Entrant {
	all := slices.Clone(s.Players)
	for _, algo := range []string{catalog.Textbook(search.AlphaBetaTree), search.MonteCarlo().Name} {
		if !slices.ContainsFunc(all, func(e entrant.Entrant) bool { return e.Name == algo }) {
			all = append(all, entrant.Entrant{Name: algo, Style: catalog.Style{Method: catalog.Method{Algo: algo}}})
		}
	}
	for i := range all {
		if all[i].Unlimited() {
			all[i].Time = s.Time
		}
	}
	return all
}

// playerJobs has each player meet the opponent on every board that it can play on. A player that
// can play on none is an error.
func (s Config) playerJobs(ctx context.Context, meter *progress.Meter) (jobs []job, err error) {
	limits := referee.Limits{Memory: referee.UsualMemory}
	judge := referee.New(limits)
	defer judge.Close()
	opponent := entrant.Entrant{Name: "the opponent", Style: catalog.Style{Method: catalog.Method{Algo: plan.DeepeningAlgorithm()}, Limit: player.Limit{Time: s.Time}}}
	for _, e := range s.players() {
		var unsuited error
		before := len(jobs)
		for _, board := range s.Boards {
			if err := e.Suits(board); err != nil {
				unsuited = cmp.Or(unsuited, err)
				continue
			}
			contestant, err := judge.Admit(ctx, e, board)
			if err != nil {
				return nil, fmt.Errorf("player %.60q: %w", e.Name, err)
			}
			name := fmt.Sprintf("%s/%s/player=%s/edit=%s/time=%v/against=%s/games=%d/seed=%d", results.MatchBase, board.Setup().KeyPath(),
				results.NameKey(prose.Alias(e.Name)), contestant.Edit(), s.Time, board.Game().Evaluations[0].Name, s.Games, s.Seed)
			config := match.Config{Start: board, Games: s.Games, Seed: s.Seed, OpeningPlies: openings.Automatic, Limits: limits, Entrants: [2]entrant.Entrant{e, opponent}}
			jobs = append(jobs, job{name, timed, func(ctx context.Context, name string) (string, error) { return matchLine(ctx, name, config, meter) }})
		}
		if len(jobs) == before {
			return nil, unsuited
		}
	}
	return jobs, nil
}
