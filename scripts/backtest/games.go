package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	gameCount  = flag.Int("games", 40, "real games at each depth")
	gameLimit  = flag.Duration("game-limit", 1200*time.Millisecond, "the time at which a move of a real game is stopped; the budgets are up to half of it")
	playerFile = flag.String("players", filepath.Join("scripts", "backtest", "players.py"), "the file of the konane.py players")
)

// ourGames returns each of our searches on the usual board of each game.
func ourGames(context.Context) (all []series.Entry, err error) {
	for _, g := range grounds {
		start, err := g.boards[0].Open()
		if err != nil {
			return nil, err
		}
		all = append(all, withEachAlgorithm(start)...)
	}
	return all, nil
}

// playersGames returns each class of the Python players.
func playersGames(ctx context.Context) (all []series.Entry, err error) {
	start, err := grounds[0].boards[0].Open()
	if err == nil {
		err = os.Setenv("PYTHONPATH", filepath.Join("examples", "course")) // for a player with no konane.py beside it
	}
	if err != nil {
		return nil, err
	}
	spec, err := programs.ReadPlayer(*playerFile)
	if err != nil {
		return nil, err
	}
	player, err := host.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	for _, class := range player.Traits().Searches {
		all = append(all, series.Of(player, start, catalog.Method{Algo: class.Name}))
	}
	return all, nil
}

// gameBudgets rise by the root of two to half of the limit on a real move, so that an overrun is seen whole.
func gameBudgets() []time.Duration {
	const count = 9
	return lo.Times(count, func(i int) time.Duration {
		return time.Duration(float64(*gameLimit) * math.Exp2(float64(i-count-1)/2)).Round(time.Millisecond)
	})
}

func testGames(ctx context.Context, entries []series.Entry, meter *progress.Meter) (string, error) {
	var all []outcome
	for i, entry := range entries {
		played, err := realGames(ctx, entry, *gameLimit, meter)
		if err == nil {
			err = played.retime(ctx, entry, *gameLimit)
		}
		if err != nil {
			return "", err
		}
		entry.WholeGame = true
		for _, budget := range gameBudgets() {
			meter.Count("forecasts", i, len(entries))
			line, err := forecastOf(ctx, entry, budget, meter)
			if err != nil {
				return "", err
			}
			cutoff := line.Game.Cutoff
			all = append(all, outcome{entry: entry, forecast: cutoff, actual: played.cutoff(budget.Seconds()), held: played.keep(cutoff, budget.Seconds(), holdingShare)})
		}
	}
	return fmt.Sprintf("Game cutoffs at budgets of %v, against %d real games a depth\n%s", gameBudgets(), *gameCount, scores(all, "cutoff holds")), nil
}
