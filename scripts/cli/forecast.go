package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// mostDetailed is the most series whose every depth is printed.
const mostDetailed = 4

type forecastFlags struct {
	*resultsFlags
	*planFlags
	probe   study.Probe
	confirm study.Confirm
	only    string
	testing bool
	memory  int64
}

func forecastCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forecast [FILE...]",
		Short: "Find the deepest cutoff that fits a budget, from result files or by probing a position",
		Example: `  plybench forecast --algo alphabeta,pvs --moves "d5 e5"
  plybench forecast --whole-game --algo alphabeta
  plybench forecast --whole-game --game fanorona --budget 200ms --confirm --out games.txt
  plybench forecast --whole-game --player mine.py
  plybench forecast results/reference/bench.txt --only 'konane 8x8'`,
	}
	f := &forecastFlags{resultsFlags: addResultsFlags(cmd), memory: machine.Memory() / 2, confirm: study.Confirm{Games: 20}}
	cmd.Flags().BoolVar(&f.confirm.WholeGame, "whole-game", false, "find the cutoff that keeps every move of a game within the budget")
	cmd.Flags().StringVar(&f.only, "only", "", "keep the series whose label matches this `PATTERN`, such as \"8x8 (minimax|pvs)\"")
	cmd.Flags().BoolVar(&f.testing, "confirm", false, "run the chosen depth and the next or, with --whole-game, play real games; no search gets over twice the budget")
	intFlag(cmd, &f.confirm.Games, "games", 1, maxGames, "the real games of --whole-game --confirm")
	cmd.Flags().BoolVar(&f.confirm.Save, "save", false, "add the trials of --confirm to the results file, for its forecasts and its report")
	asJSON := jsonFlag(cmd)
	var forFiles []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { forFiles = append(forFiles, flag.Name) })
	durationFlag(cmd, &f.probe.Spend, "spend", "the time to probe each series for (default a quarter of the budget and at least 1s; a twentieth for one position of our tree, minimax or alphabeta)")
	cmd.Flags().StringVar(&f.probe.Out, "out", "", "keep the probe, and any trials, in this results `FILE`")
	bytesFlag(cmd, &f.memory, "memory", "the most memory that a search may fill")
	f.planFlags = addPlanFlags(cmd, false)
	forFiles = append(forFiles, f.programFlagNames...) // to run a recorded program again

	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		defer f.host.Close()
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if len(paths) > 0 && !slices.Contains(forFiles, flag.Name) {
				err = fmt.Errorf("--%s is for probing a position, not for a file; choose among a file's series with --only", flag.Name)
			}
		})
		if err != nil {
			return err
		}
		findings, err := f.forecast(cmd, paths)
		if err != nil {
			return err
		}
		return show(cmd, *asJSON, findings.Forecasts(), func() { printForecast(cmd, findings) })
	}
	return cmd
}

func (f *forecastFlags) forecast(cmd *cobra.Command, paths []string) (findings *cutoffs.Findings, err error) {
	only, err := regexp.Compile(f.only)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--only: %w", err)
	case f.confirm.Save && (!f.testing || f.probe.Out == "" && (len(paths) != 1 || paths[0] == files.Stdin)):
		return nil, errors.New("--save needs --confirm and one results file")
	case cmd.Flags().Changed("games") && (!f.testing || !f.confirm.WholeGame):
		return nil, errors.New("--games is for --whole-game --confirm")
	case len(paths) > 0 && f.named() && !f.testing:
		return nil, errors.New("with a file, your program is named only for --confirm to run it")
	case len(paths) > 0:
		findings, err = f.read(cmd, paths)
		if err == nil {
			f.confirm.Programs, err = f.openPrograms(cmd, memoryOfRuns(findings.Set, f.memory))
		}
	default:
		findings, err = f.probeNow(cmd)
	}
	if err != nil {
		return nil, err
	}
	if len(findings.Boards) == 0 {
		return nil, fmt.Errorf("%s holds matches, but no search by depth", findings.Set.Source())
	}
	findings.Keep(only.MatchString)
	if len(findings.Boards) == 0 {
		return nil, fmt.Errorf("--only %q matches no series", f.only)
	}
	hasGames := slices.ContainsFunc(findings.Lines(), func(l cutoffs.Line) bool { return l.Game != nil })
	problems := findings.Problems()
	switch {
	case f.confirm.WholeGame && !hasGames && len(paths) == 0:
		return nil, errors.New("--whole-game looks for a cutoff, and the player takes no depth")
	case f.confirm.WholeGame && !hasGames:
		return nil, fmt.Errorf("%s holds no survey of whole games, which study and a live forecast --whole-game make", findings.Set.Source())
	case len(problems) == len(findings.Lines()) && !hasGames:
		return nil, fmt.Errorf("%s: %s", findings.Set.Source(), problems[0])
	}
	warn(cmd, problems...)
	if !f.testing {
		return findings, nil
	}
	f.confirm.Save = f.confirm.Save || f.probe.Out != ""
	return withMeter(cmd, func(meter *progress.Meter) (*cutoffs.Findings, error) {
		return findings, f.confirm.Run(cmd.Context(), findings, meter)
	})
}

// memoryOfRuns returns the limit that the last sweep of a file had, since its forecasts are of what fits in that.
func memoryOfRuns(set *results.Set, most int64) int64 {
	for _, run := range slices.Backward(set.Runs) {
		if run.Settings.Memory > 0 {
			return min(run.Settings.Memory, most)
		}
	}
	return most
}

func (f *forecastFlags) probeNow(cmd *cobra.Command) (findings *cutoffs.Findings, err error) {
	if f.confirm.WholeGame && f.set.given(cmd) {
		return nil, errors.New("--whole-game finds its own positions, so it takes no --positions")
	}
	f.probe.Budget = f.budget
	f.probe.Entries, err = f.open(cmd, f.memory)
	if err != nil {
		return nil, err
	}
	f.confirm.Programs = series.ProgramsOf(f.probe.Entries)
	for i, entry := range f.probe.Entries {
		if err := entry.NoGames(); err != nil && f.confirm.WholeGame {
			return nil, fmt.Errorf("--whole-game needs the positions of games, and %w", err)
		}
		f.probe.Entries[i].WholeGame = f.confirm.WholeGame
	}
	set, err := withMeter(cmd, func(meter *progress.Meter) (*results.Set, error) { return f.probe.Run(cmd.Context(), meter) })
	if err != nil {
		return nil, err
	}
	return f.arrange(cmd, set)
}

func printForecast(cmd *cobra.Command, findings *cutoffs.Findings) {
	lines := findings.Lines()
	for _, line := range lines {
		switch {
		case len(lines) > mostDetailed:
		case line.Game != nil:
			printf(cmd, "%s\n%s\n", results.Label(line.Name), summary.Game(line.Game))
		default:
			printf(cmd, "%s\n%s\n", results.Label(line.Name), summary.Depths(line.Forecast))
		}
	}
	printCutoffs(cmd, findings)
	if trials := findings.Trials(); len(trials) > 0 {
		printf(cmd, "\nOne-position forecasts put to the test\n%s", summary.Trials(trials, findings.Budget))
	}
	if games := summary.PlayedGames(findings); len(games.Rows) > 0 {
		printf(cmd, "\nReal games\n%s", games)
	}
}

// printCutoffs leads with the game cutoffs.
func printCutoffs(cmd *cobra.Command, findings *cutoffs.Findings) {
	budget, games := human.Seconds(findings.Budget), summary.GameCutoffs(findings)
	if len(games.Rows) > 0 {
		printf(cmd, "The game cutoff: the deepest that keeps every move within %s\n%s\n%s\n\n", budget, games, summary.GameKey)
	}
	if searched := summary.HardestSearched(findings); len(searched.Rows) > 0 {
		printf(cmd, "Real searches of the hardest position\n%s\n", searched)
	}
	printf(cmd, "%s\n%s\n%s\n", summary.CutoffsTitle(findings), summary.Cutoffs(findings), summary.Key)
}
