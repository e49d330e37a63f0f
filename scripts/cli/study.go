package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func studyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "study",
		Short: "Run the whole experiment: sweep, forecast, plots, profiles and the report",
		Long: `Run the whole experiment: sweep, forecast, plots, profiles and the report.

It really searches the cutoffs that it forecasts, each for up to the budget.
A player also meets the simple, random and greedy players.
For cutoffs 2, 4, 6 and so on until an hour has passed, add --limit 1h --no-skip.

It writes into results/NAME, plots/NAME and profiles/NAME. With the same --name it resumes.`,
		Example: `  plybench study
  plybench study --name mine --game konane --size 6,8 --algo alphabeta,pvs --budget 10s
  plybench study --name big --limit 1h --memory 8GiB --shard 3/8`,
		Args: noArguments,
	}
	var s study.Study
	cmd.Flags().StringVar(&s.Name, "name", "", "the `NAME` of the run (default the time it starts)")
	cmd.Flags().StringVar(&s.Out, "out", ".", "the `DIR` that holds the three output folders")
	addCoverFlags(cmd, &s.Cover)
	s.Fonts = addFontFlag(cmd)
	flags, asJSON := addSweepFlags(cmd, results.Settings{Limit: time.Second, Memory: 256 << 20}, defaultBudget), jsonFlag(cmd)
	cmd.Flags().Lookup("limit").DefValue = "250ms; 1s for a command, 4s for a player or an engine"
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		defer flags.host.Close()
		s.Sweep, err = flags.open(cmd)
		if err != nil {
			return err
		}
		s.Name = cmp.Or(s.Name, time.Now().Format("2006-01-02-150405"))
		if !filepath.IsLocal(s.Name) || s.Name == "." || strings.ContainsAny(s.Name, `/\`) {
			return fmt.Errorf("--name %q must be a plain folder name; choose the place with --out", s.Name)
		}
		findings, err := withMeter(cmd, func(meter *progress.Meter) (*cutoffs.Findings, error) {
			s.Writer = files.NewWriter(meter.Say)
			return s.Run(cmd.Context(), meter)
		})
		if err != nil {
			sayWhereSamplesAre(cmd, s.File())
			if cmd.Context().Err() != nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Repeat the command with --name %s to carry on.\n", shellquote.Join(s.Name))
			}
			return err
		}
		warn(cmd, findings.Problems()...)
		warnOfMissingGlyphs(cmd, s.Fonts)
		err = show(cmd, *asJSON, findings.Forecasts(), func() { printStudy(cmd, s, findings) })
		return cmp.Or(err, judgeSweep(cmd, s.Sweep, findings))
	}
	return cmd
}

func printStudy(cmd *cobra.Command, s study.Study, findings *cutoffs.Findings) {
	printCutoffs(cmd, findings)
	if matches := summary.Opponents(findings); len(matches.Rows) > 0 {
		printf(cmd, "\nAgainst the simple, random and greedy players\n%s", matches)
	}
	if s.Settings.Shards > 1 {
		printf(cmd, "\nWhen every shard has ended: plybench report %s --out %[1]s\n", shellquote.Join(s.Results()))
	} else {
		printf(cmd, "\nReport: %s\n", s.Writer.Path(filepath.Join(s.Results(), study.PageFile)))
	}
}
