package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// The back-test of game cutoffs.

var (
	gameCount = flag.Int("games", 40, "real games at each depth")
	gameSeed  = flag.Uint64("game-seed", 3, "the seed of the games; their forecasts were fitted on 1, 2 and 101")

	gameBudgets = []time.Duration{50 * time.Millisecond, 100 * time.Millisecond, 200 * time.Millisecond, 500 * time.Millisecond, time.Second, 2 * time.Second}
	usualBoards = []catalog.Spec{
		{Setup: catalog.Setup{Game: "konane", Size: "8x8"}},
		{Setup: catalog.Setup{Game: "fanorona", Size: "9x5"}},
		{Setup: catalog.Setup{Game: "connect4", Size: "7x6"}},
	}
)

// gameLimit stops a real move. It is past the largest budget, so that the same games serve when the machine is quicker.
const gameLimit = 3 * time.Second

// withEachAlgorithm returns a series for each algorithm on each board.
func withEachAlgorithm(boards []catalog.Spec) (all []catalog.Spec) {
	for _, spec := range boards {
		for _, algo := range algorithms {
			spec.Method.Algo = algo
			all = append(all, spec)
		}
	}
	return all
}

// gameOutcome is how the forecast of one game cutoff fared.
type gameOutcome struct {
	catalog.Spec
	forecast, actual int
	safe             bool
	confidence       float64
}

// safeShare is how many games in 20 must keep to the budget at a cutoff for it to be called safe.
const safeShare = 17

func backtestGames(ctx context.Context, meter *progress.Meter) (string, error) {
	var all []gameOutcome
	series := withEachAlgorithm(usualBoards)
	for i, spec := range series {
		played, err := realGames(ctx, spec, *gameSeed, *gameCount, gameLimit, func(doing string) { meter.Count(doing, i, len(series)) })
		if err == nil {
			err = played.retime(ctx, spec)
		}
		if err != nil {
			return "", err
		}
		for _, budget := range gameBudgets {
			f, err := forecastGames(ctx, spec, budget)
			if err != nil {
				return "", err
			}
			all = append(all, gameOutcome{spec, f.Cutoff, played.cutoff(budget.Seconds(), 19), played.keep(f.Cutoff, budget.Seconds(), safeShare), f.Confidence})
		}
	}
	return fmt.Sprintf("Game cutoffs, at budgets of %v to %v, against %d real games a depth\n%s", gameBudgets[0], slices.Max(gameBudgets), *gameCount, gameScores(all)), nil
}

func forecastGames(ctx context.Context, spec catalog.Spec, budget time.Duration) (*forecast.Game, error) {
	entry, err := entryOf(spec)
	if err != nil {
		return nil, err
	}
	entry.WholeGame = true
	lines, err := estimate.Probe(ctx, entry, estimate.Options{Budget: budget, Seed: *gameSeed + uint64(budget)}, nil) // ours have nothing to warn of
	if err != nil {
		return nil, err
	}
	series, err := seriesOf(lines)
	if err != nil {
		return nil, err
	}
	return forecast.OfGames(series, budget.Seconds()), nil
}

func gameScores(all []gameOutcome) *document.Table {
	t := document.NewTable("search", "game", ">cases", ">safe", ">exactly right", ">within a ply", ">said to be sure", "forecast (real) at each budget")
	row := func(algo, game string, some []gameOutcome) {
		var safe, exact, near, confidence float64
		var cutoffs []string
		for _, o := range some {
			for count, is := range map[*float64]bool{&safe: o.safe, &exact: o.forecast == o.actual, &near: max(o.forecast-o.actual, o.actual-o.forecast) <= 1} {
				if is {
					*count++
				}
			}
			confidence, cutoffs = confidence+o.confidence, append(cutoffs, fmt.Sprintf("%d (%d)", o.forecast, o.actual))
		}
		share := func(count float64) string { return percent(count / float64(len(some))) }
		if len(some) > len(gameBudgets) {
			cutoffs = nil
		}
		t.Add(algo, game, strconv.Itoa(len(some)), share(safe), share(exact), share(near), share(confidence), strings.Join(cutoffs, " "))
	}
	for some := range slices.Chunk(all, len(gameBudgets)) {
		row(some[0].Method.Algo, some[0].Setup.Game, some)
	}
	row("all", "", all)
	return t
}
