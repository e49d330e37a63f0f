package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/atomicfile"
	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/report"
	"github.com/plybench/plybench/scripts/internal/sweep"
)

// Each of these holds a folder for every run.
const (
	resultsFolder  = "results"
	plotsFolder    = "plots"
	profilesFolder = "profiles"
)

func studyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "study",
		Short: "Run the whole experiment: sweep, forecast, plots, profiles and the report",
		Long: `Run the whole experiment: sweep, forecast, plots, profiles and the report.

It writes into results/NAME, plots/NAME and profiles/NAME. With the same --name it resumes.`,
		Example: `  plybench study
  plybench study --name mine --game konane --size 6,8 --algo alphabeta,pvs --budget 10s
  plybench study --name big --limit 1h --memory 8GiB --shard 3/8`,
		Args: noArguments,
	}
	name := cmd.Flags().String("name", "", "the `NAME` of the run (default the time it starts)")
	out := cmd.Flags().String("out", ".", "the `DIR` that holds the three output folders")
	source := addTitleFlags(cmd)
	flags, asJSON := addSweepFlags(cmd, record.Settings{Limit: time.Second, Memory: 256 << 20}, defaultBudget), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := flags.open(cmd)
		if err != nil {
			return err
		}
		if *name == "" {
			*name = time.Now().Format("2006-01-02-150405")
		} else if !filepath.IsLocal(*name) || *name == "." || strings.ContainsAny(*name, `/\`) {
			return fmt.Errorf("--name %q must be a plain folder name; choose the place with --out", *name)
		}
		folder := func(kind string) string { return filepath.Join(*out, kind, *name) }
		file, next := record.FileName, "Report: "+filepath.Join(folder(resultsFolder), report.HTMLFile)
		s := config.Settings
		if s.Shards > 1 {
			file, next = record.ShardFileName(s.Shard, s.Shards), fmt.Sprintf("When every shard has ended: plybench report %s --out %[1]s", shellquote.Join(folder(resultsFolder)))
		}
		if source.Outlook, err = flags.run(cmd, config, filepath.Join(folder(resultsFolder), file)); err != nil {
			if cmd.Context().Err() != nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Repeat the command with --name %s to carry on.\n", shellquote.Join(*name))
			}
			return err
		}
		_, err = withMeter(cmd, func(meter *progress.Meter) (struct{}, error) {
			if err := sweep.Profile(cmd.Context(), source.Outlook, folder(profilesFolder), meter); err != nil || s.Shards > 1 {
				return struct{}{}, err
			}
			meter.Update("drawing the figures and the report", 5*time.Second)
			return struct{}{}, writeUp(*source, folder)
		})
		if err != nil {
			return err
		}
		if warn(cmd, source.Problems()...); *asJSON {
			err = printJSON(cmd, source.Forecasts())
		} else {
			printCutoffs(cmd, source.Outlook)
			printf(cmd, "\n%s\n", next)
		}
		if err != nil {
			return err
		}
		return checkFinding(cmd, source.Outlook)
	}
	return cmd
}

func writeUp(source report.Source, folder func(kind string) string) (err error) {
	var forecasts bytes.Buffer
	if err := writeJSON(&forecasts, source.Forecasts()); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(folder(resultsFolder), "forecast.json"), forecasts.Bytes()); err != nil {
		return err
	}
	if source.Figures, err = chart.Figures(source.Outlook); err != nil {
		return err
	}
	if _, err := chart.Save(folder(plotsFolder), source.Figures); err != nil {
		return err
	}
	return writeReport(folder(resultsFolder), source, folder(profilesFolder))
}
