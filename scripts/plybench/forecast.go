package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/machine"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/survey"
	"github.com/plybench/plybench/scripts/internal/sweep"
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
		if *asJSON {
			return printJSON(cmd, o.Forecasts())
		}
		printForecast(cmd, o)
		return nil
	}
	return cmd
}

func (f *forecastFlags) forecast(cmd *cobra.Command, paths []string) (o *outlook.Outlook, err error) {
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
	if o.Keep(only.MatchString); len(o.Boards) == 0 {
		return nil, fmt.Errorf("--only %q matches no series", f.only)
	}
	problems := o.Problems()
	if len(problems) == len(o.Lines()) {
		return nil, fmt.Errorf("%s: %s", o.Set.Source(), problems[0])
	}
	if warn(cmd, problems...); f.confirm {
		return withMeter(cmd, func(meter *progress.Meter) (*outlook.Outlook, error) { return o, f.confirmAll(cmd, o, meter) })
	}
	return o, nil
}

func (f *forecastFlags) probe(cmd *cobra.Command) (*outlook.Outlook, error) {
	plan, err := f.open(cmd)
	if err != nil {
		return nil, err
	}
	options := survey.Options{Budget: f.budget, Spend: cmp.Or(f.spend, survey.DefaultSpend(f.budget))}
	set, err := withMeter(cmd, func(meter *progress.Meter) (*record.Set, error) {
		return sweep.Probe(cmd.Context(), plan, options, f.memory, meter)
	})
	if err != nil {
		return nil, err
	}
	return f.arrange(cmd, set)
}

func (f *forecastFlags) confirmAll(cmd *cobra.Command, o *outlook.Outlook, meter *progress.Meter) error {
	preamble := machine.Preamble(record.Settings{}, "")
	for _, line := range o.Lines() {
		if line.Forecast.Problem != "" {
			continue
		}
		c, err := sweep.Confirm(cmd.Context(), line.Series, line.Forecast, f.budget, meter)
		if err != nil {
			return fmt.Errorf("--confirm: %w", err)
		}
		line.Confirmations = append(line.Confirmations, c.Confirmed)
		if f.save {
			if err := record.AppendTo(o.Set.Files[0], preamble+c.Lines()); err != nil {
				return err
			}
			preamble = ""
		}
	}
	return nil
}

func printForecast(cmd *cobra.Command, o *outlook.Outlook) {
	if lines := o.Lines(); len(lines) <= mostDetailed {
		for _, line := range lines {
			printf(cmd, "%s\n%s\n", record.Label(line.Name), outlook.Depths(line.Forecast))
		}
	}
	printCutoffs(cmd, o)
	if trials := o.Trials(); len(trials) > 0 {
		printf(cmd, "\nForecasts put to the test\n%s", trials.Table(o.Budget))
	}
}

func printCutoffs(cmd *cobra.Command, o *outlook.Outlook) {
	printf(cmd, "The deepest cutoff within %s\n%s\n%s\n", human.Seconds(o.Budget), o.Cutoffs(), outlook.Key)
}
