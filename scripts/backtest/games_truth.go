package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// realGame is the costliest move of one game.
type realGame struct {
	Seconds float64 `json:"seconds"`
	Nodes   float64 `json:"nodes"`
	// Moves lead to it.
	Moves string `json:"moves,omitempty"`
	// Stopped says that a move passed the limit, and Complete that no deeper cutoff would cost more.
	Stopped  bool `json:"stopped,omitempty"`
	Complete bool `json:"complete,omitempty"`
}

// gamesByDepth starts at depth 1. It ends with the first depth that is hopeless or complete.
type gamesByDepth [][]realGame

// A cutoff is the true one if this many games in 20 keep to the budget, and holds if that many do.
const trueShare, holdingShare = 19, 18

// keep reports whether at least so many games in 20 kept to a budget at a depth.
func (all gamesByDepth) keep(depth int, budget float64, inTwenty int) bool {
	if depth < 1 {
		return true
	}
	games := all[min(depth, len(all))-1]
	if depth > len(all) && !complete(games) {
		return false
	}
	return 20*lo.CountBy(games, func(g realGame) bool { return g.Stopped || g.Seconds > budget }) <= (20-inTwenty)*len(games)
}

func complete(games []realGame) bool {
	return lo.EveryBy(games, func(g realGame) bool { return g.Complete })
}

func (all gamesByDepth) cutoff(budget float64) (depth int) {
	for depth < len(all) && all.keep(depth+1, budget, trueShare) {
		depth++
	}
	return depth
}

// realGames plays games at each depth, with no move longer than limit. Each depth is
// stored as it ends, and not played again.
func realGames(ctx context.Context, entry series.Entry, limit time.Duration, meter *progress.Meter) (all gamesByDepth, err error) {
	stored := recordOf("%s seed %d games %d limit %v", entry.Label(), *seed, *gameCount, limit)
	if err := stored.load(&all); err != nil {
		return nil, err
	}
	hopeless := func(games []realGame) bool {
		return 20*lo.CountBy(games, func(g realGame) bool { return g.Stopped || g.Seconds > limit.Seconds()/2 }) > (20-holdingShare)**gameCount
	}
	for len(all) == 0 || !hopeless(all[len(all)-1]) && !complete(all[len(all)-1]) {
		var games []realGame
		for len(games) < *gameCount && !hopeless(games) {
			meter.Count(fmt.Sprintf("%s, games at depth %d", entry.Label(), len(all)+1), len(games), *gameCount)
			g, err := estimate.SelfPlay(ctx, entry.Program, entry.Request(len(all)+1, limit), *seed, len(games))
			if err != nil {
				return nil, err
			}
			costliest := slices.MaxFunc(g, func(a, b referee.Move) int { return cmp.Compare(a.Nodes(), b.Nodes()) })
			if !entry.Program.Traits().FromCatalog { // a user's program is not counted in mid-game
				costliest = g.Longest()
				if costliest.Sample, err = entry.Program.Search(ctx, entry.From(costliest.From).Request(len(all)+1, limit)); err != nil {
					return nil, err
				}
			}
			games = append(games, realGame{costliest.Seconds(), costliest.Nodes(), costliest.From.Setup().Moves, g.Stopped(), g.Complete()})
		}
		all = append(all, games)
		if err := stored.save(all); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// retime sets the seconds of each game by its nodes, at the pace that this machine has just now. The
// few costliest games of a depth decide a cutoff, so each of those has its move searched again.
func (all gamesByDepth) retime(ctx context.Context, entry series.Entry, limit time.Duration) error {
	const costliest = 5
	for shallower, games := range all {
		slices.SortFunc(games, func(a, b realGame) int { return cmp.Compare(b.Nodes, a.Nodes) })
		var paces []float64
		for _, g := range games[:min(costliest, len(games))] {
			state, err := catalog.Setup{Game: entry.Setup.Game, Size: entry.Setup.Size, Switches: entry.Setup.Switches, Moves: g.Moves}.Open()
			if err != nil {
				return err
			}
			sample, err := entry.Program.Search(ctx, entry.From(state).Request(shallower+1, limit/4))
			if err != nil {
				return err
			}
			paces = append(paces, sample.Seconds()/max(sample.Nodes(), 1))
		}
		for i := range games {
			games[i].Seconds = games[i].Nodes * results.Median(paces)
		}
	}
	return nil
}
