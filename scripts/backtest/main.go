// Backtest makes forecasts for seeded positions, runs the searches for real, and
// prints how the forecasts fared: of the cutoff for one position, of the game cutoff, and of users' players.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the positions; the forecasts were fitted on 101")
	count  = flag.Int("positions", 60, "positions of each game")
	only   = flag.String("only", "", "test only the cutoffs for one position (positions), for a game (games) or of Python players (players)")
	fit    = flag.Bool("fit", false, "fit the weights of the game cutoff on a seed of their own, and print them")
	budget = flag.Duration("budget", 1500*time.Millisecond, "the time for a move")
)

var algorithms = []string{"minimax", "alphabeta", "pvs"}

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "backtest:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context) error {
	if *count < 1 || *budget <= 0 || *gameCount < 1 || *playerCases < 1 || *playerBudget <= 0 {
		return errors.New("every count and budget must be above zero")
	}
	parts, known := map[string][]part{
		"": {backtestPositions, backtestGames, backtestPlayers}, "positions": {backtestPositions}, "games": {backtestGames}, "players": {backtestPlayers},
	}[*only]
	if !known {
		return errors.New("-only must be positions, games or players")
	}
	if *fit {
		parts = []part{fitGames}
	}
	for _, part := range parts {
		meter := progress.Start(os.Stderr)
		text, err := part(ctx, meter)
		meter.Stop()
		if err != nil {
			return err
		}
		fmt.Println(text)
	}
	return nil
}

// part is one of the back-tests, which returns what it found.
type part func(context.Context, *progress.Meter) (string, error)

func backtestPositions(ctx context.Context, meter *progress.Meter) (string, error) {
	setups, err := positions(*count, *seed)
	if err != nil {
		return "", err
	}
	var sampling, curve []outcome
	for i, setup := range setups {
		meter.Count("positions", i, len(setups))
		for _, algo := range algorithms {
			series := catalog.Spec{Setup: setup, Method: catalog.Method{Algo: algo}}
			start := time.Now()
			findings, err := estimate.Run(ctx, series, estimate.Options{Budget: *budget, Spend: estimate.DefaultSpend(*budget)})
			spent := time.Since(start)
			if err != nil {
				return "", err
			}
			t, err := runForReal(ctx, series, *budget)
			if err != nil {
				return "", err
			}
			if len(t.Samples) <= len(findings.Samples) {
				continue // the survey measured the answer, so there was nothing to forecast
			}
			sampling = append(sampling, judge(t, forecastFrom(findings), spent))
			curve = append(curve, judge(t, forecastFrom(shallowDepths(t, i%2 == 0)), 0))
		}
	}
	return fmt.Sprintf("Sampling, with a budget of %v\n%s\nCurve, from the depths that take under a twentieth of it\n%s", *budget, scores(sampling), scores(curve)), nil
}

// shallowDepths is what someone's file might hold: no estimates, and perhaps only
// the even depths.
func shallowDepths(t truth, evenOnly bool) estimate.Findings {
	var samples []bench.Sample
	for _, s := range t.Samples {
		if s.Seconds() <= estimate.DefaultSpend(*budget).Seconds() && (s.Depth%2 == 0 || !evenOnly) {
			samples = append(samples, s)
		}
	}
	return estimate.Findings{Samples: samples}
}

func forecastFrom(findings estimate.Findings) forecast.Forecast {
	series, err := seriesOf(findings.Lines("Search"))
	if err != nil {
		return forecast.Forecast{Problem: err.Error()}
	}
	return forecast.Make("", forecast.EvidenceOf(series), budget.Seconds())
}

// seriesOf takes a probe by way of the results format, as the commands do.
func seriesOf(lines string) (*results.Series, error) {
	set, err := reader.Read(strings.NewReader(lines), "the probe")
	if err != nil {
		return nil, err
	}
	series, err := set.Series(results.DepthKey)
	if err != nil {
		return nil, err
	}
	return series[0], nil
}
