// Backtest makes forecasts for seeded positions, runs the searches for real, and
// prints how the forecasts fared: of the cutoff for one position, of the game cutoff, and of users' players.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	seed = flag.Uint64("seed", 4, "the seed of the positions; their forecasts were developed on 1, and fitted on 101 and 102")
	only = flag.String("only", "", "test only the cutoffs for one position (positions), for a game (games) or of Python players (players)")
	fit  = flag.Bool("fit", false, "fit the weights of those forecasts on seeds of their own, and print them")
)

var algorithms = []string{"minimax", "alphabeta", "pvs"}

// host runs every search.
var host = programs.Host{Memory: machine.Memory() / 2}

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
	if *positionCount < 1 || *budget <= 0 || *spend < 0 || *gameCount < 1 || *playerCases < 1 || *playerBudget <= 0 {
		return errors.New("every count and budget must be above zero")
	}
	all := map[string][]part{"positions": {backtestPositions}, "games": {backtestGames}, "players": {backtestPlayers}}
	if *fit {
		all = map[string][]part{"positions": {fitGrowth, fitPace}, "games": {fitGames}, "players": {fitPlayers}}
	}
	all[""] = slices.Concat(all["positions"], all["games"], all["players"])
	parts, known := all[*only]
	if !known {
		return errors.New("-only must be positions, games or players")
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

// entryOf returns the series of a built-in search.
func entryOf(spec catalog.Spec) (series.Entry, error) {
	state, err := spec.Setup.Open()
	if err != nil {
		return series.Entry{}, err
	}
	return series.Of(ours, state, spec.Method), nil
}

var ours = host.Catalog()

// part is one of the back-tests, which returns what it found.
type part func(context.Context, *progress.Meter) (string, error)

// seriesOf takes a probe by way of the results format, as the commands do.
func seriesOf(lines string) (*results.Series, error) {
	set, err := resultfile.Read(strings.NewReader(lines), "the probe")
	if err != nil {
		return nil, err
	}
	all, err := set.Series(results.DepthKey)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}
