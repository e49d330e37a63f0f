package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/probe"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// mostDetailed is the most series whose every depth is printed.
const mostDetailed = 4

type forecastFlags struct {
	*resultsFlags
	*planFlags
	spend         time.Duration
	memory        int64
	only          string
	confirm, save bool
}

func forecastCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forecast [FILE...]",
		Short: "Find the deepest cutoff that fits a budget, from result files or by probing a position",
		Example: `  plybench forecast --algo alphabeta,pvs --moves "d5 e5"
  plybench forecast --game fanorona --budget 2s --confirm
  plybench forecast results/reference/bench.txt --only 'konane 8x8'`,
	}
	f := &forecastFlags{resultsFlags: addResultsFlags(cmd), memory: machine.Memory() / 2}
	cmd.Flags().StringVar(&f.only, "only", "", "keep the series whose label matches this `PATTERN`, such as \"8x8 (minimax|pvs)\"")
	cmd.Flags().BoolVar(&f.confirm, "confirm", false, "run the chosen depth and the next, each for at most twice the budget")
	cmd.Flags().BoolVar(&f.save, "save", false, "add the trials of --confirm to the results file, for its forecasts and its report")
	asJSON := jsonFlag(cmd)
	var forFiles []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { forFiles = append(forFiles, flag.Name) })
	durationFlag(cmd, &f.spend, "spend", "the time to probe each series for (default a twentieth of the budget)")
	bytesFlag(cmd, &f.memory, "memory", "the most memory that a search may fill")
	f.planFlags = addPlanFlags(cmd, false)

	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if len(paths) > 0 && !slices.Contains(forFiles, flag.Name) {
				err = fmt.Errorf("--%s is for probing a position, not for a file; choose among a file's series with --only", flag.Name)
			}
		})
		if err != nil {
			return err
		}
		o, err := f.forecast(cmd, paths)
		if err != nil {
			return err
		}
		return show(cmd, *asJSON, o.Forecasts(), func() { printForecast(cmd, o) })
	}
	return cmd
}

func (f *forecastFlags) forecast(cmd *cobra.Command, paths []string) (o *cutoffs.Findings, err error) {
	only, err := regexp.Compile(f.only)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--only: %w", err)
	case f.save && (!f.confirm || len(paths) != 1 || paths[0] == "-"):
		return nil, errors.New("--save needs --confirm and one results file")
	case len(paths) > 0:
		o, err = f.read(cmd, paths)
	default:
		o, err = f.probe(cmd)
	}
	if err != nil {
		return nil, err
	}
	if len(o.Boards) == 0 {
		return nil, fmt.Errorf("%s holds matches, but no search by depth", o.Set.Source())
	}
	o.Keep(only.MatchString)
	if len(o.Boards) == 0 {
		return nil, fmt.Errorf("--only %q matches no series", f.only)
	}
	problems := o.Problems()
	if len(problems) == len(o.Lines()) {
		return nil, fmt.Errorf("%s: %s", o.Set.Source(), problems[0])
	}
	warn(cmd, problems...)
	if f.confirm {
		return withMeter(cmd, func(meter *progress.Meter) (*cutoffs.Findings, error) {
			return o, study.Confirm(cmd.Context(), o, f.save, meter)
		})
	}
	return o, nil
}

func (f *forecastFlags) probe(cmd *cobra.Command) (*cutoffs.Findings, error) {
	entries, err := f.open(cmd)
	if err != nil {
		return nil, err
	}
	options := estimate.Options{Budget: f.budget, Spend: cmp.Or(f.spend, estimate.DefaultSpend(f.budget))}
	set, err := withMeter(cmd, func(meter *progress.Meter) (*results.Set, error) {
		return probe.Run(cmd.Context(), entries, options, f.memory, meter)
	})
	if err != nil {
		return nil, err
	}
	return f.arrange(cmd, set)
}

func printForecast(cmd *cobra.Command, o *cutoffs.Findings) {
	if lines := o.Lines(); len(lines) <= mostDetailed {
		for _, line := range lines {
			printf(cmd, "%s\n%s\n", results.Label(line.Name), summary.Depths(line.Forecast))
		}
	}
	printCutoffs(cmd, o)
	if trials := o.Trials(); len(trials) > 0 {
		printf(cmd, "\nForecasts put to the test\n%s", summary.Trials(trials, o.Budget))
	}
}

func printCutoffs(cmd *cobra.Command, o *cutoffs.Findings) {
	printf(cmd, "The deepest cutoff within %s\n%s\n%s\n", units.Seconds(o.Budget), summary.Cutoffs(o), summary.Key)
}
