// Backtest makes forecasts, runs the searches for real, and prints how the forecasts fared: of the
// cutoff for one position, of the game cutoff, and of the game cutoff of Python players.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	seed   = flag.Uint64("seed", 11, "the seed of the positions and the games; the weights were fitted on 7 and 101")
	only   = flag.String("only", "positions,games,players", "the parts to run")
	chosen = flag.String("series", "", "take only the series whose label matches this pattern, such as \"konane.* pvs\"")
	spend  = flag.Float64("spend", 0, "the time for a forecast, as a share of the budget (default that of plybench)")
	fit    = flag.Bool("fit", false, "fit the weights on the real runs, and print them; give it a -seed of its own")
)

// host runs every search, and ours is its program for those of the catalog.
var (
	host = programs.Host{Memory: machine.Memory() / 2}
	ours = host.Catalog()
)

// part is one of the back-tests: its series, and what it makes of them.
type part struct {
	series    func(context.Context) ([]series.Entry, error)
	test, fit func(context.Context, []series.Entry, *progress.Meter) (string, error)
}

var parts = map[string]part{
	"positions": {ourPositions, testPositions, fitCurve},
	"games":     {ourGames, testGames, fitGames},
	"players":   {playersGames, testGames, fitGames},
}

func main() {
	flag.Parse()
	var err error
	if serve := programs.Children[flag.Arg(0)]; serve != nil {
		err = serve(os.Stdin, os.Stdout)
	} else {
		err = run(context.Background())
	}
	if host.Close(); err != nil {
		fmt.Fprintln(os.Stderr, "backtest:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context) error {
	wanted, err := regexp.Compile(*chosen)
	if err != nil || *positionCount < 1 || *budget <= 0 || *spend < 0 || *gameCount < 1 || *gameLimit <= 0 {
		return cmp.Or(err, errors.New("every count and budget must be above zero"))
	}
	for name := range strings.SplitSeq(*only, ",") {
		p, known := parts[name]
		if !known {
			return errors.New("-only takes positions, games and players")
		}
		all, err := p.series(ctx)
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(e series.Entry) bool { return !wanted.MatchString(e.Label()) })
		meter := progress.Start(os.Stderr)
		text, err := lo.Ternary(*fit, p.fit, p.test)(ctx, all, meter)
		meter.Stop()
		if err != nil {
			return err
		}
		fmt.Println(text)
	}
	return nil
}

func withEachAlgorithm(state catalog.State) (all []series.Entry) {
	for _, algo := range []string{"minimax", "alphabeta", "pvs"} {
		all = append(all, series.Of(ours, state, catalog.Method{Algo: algo}))
	}
	return all
}

func optionsFor(budget time.Duration) estimate.Options {
	return estimate.Options{Budget: budget, Spend: time.Duration(*spend * float64(budget)), Seed: *seed + uint64(budget)}
}

// forecastOf takes a probe by way of the results format, as the commands do.
func forecastOf(ctx context.Context, entry series.Entry, budget time.Duration, meter *progress.Meter) (cutoffs.Line, error) {
	lines, err := estimate.Probe(ctx, entry, optionsFor(budget), meter)
	if err != nil {
		return cutoffs.Line{}, err
	}
	set, err := resultfile.Read(strings.NewReader(lines), "the probe")
	if err != nil {
		return cutoffs.Line{}, err
	}
	findings, err := cutoffs.Find(set, results.DepthKey, budget.Seconds())
	if err != nil {
		return cutoffs.Line{}, err
	}
	return findings.Lines()[0], nil
}
