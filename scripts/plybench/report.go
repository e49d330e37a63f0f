package main

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/hotspot"
	"github.com/plybench/plybench/scripts/internal/report"
)

func addTitleFlags(cmd *cobra.Command) *report.Source {
	s := new(report.Source)
	cmd.Flags().StringVar(&s.Title, "title", "", "the `TITLE` of the report")
	cmd.Flags().StringVar(&s.Author, "author", "", "the `NAME` to put under the title")
	return s
}

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE... --out DIR",
		Short: "Write up results as report.html, report.pdf and results.csv",
		Example: `  plybench report results/reference/bench.txt --out write-up --author "Your Name"
  plybench report results/big/bench-*-of-8.txt --out results/big`,
		Args: arguments(1, math.MaxInt, "one results file or more"),
	}
	out := cmd.Flags().String("out", "", "the `DIR` to write into")
	profiles := cmd.Flags().String("profiles", "", "the `DIR` of the CPU profiles to show (default profiles/NAME, for a file in results/NAME)")
	source, flags := addTitleFlags(cmd), addResultsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if err := require(cmd, "out"); err != nil {
			return err
		}
		if source.Outlook, err = flags.read(cmd, paths); err != nil {
			return err
		}
		if source.Figures, err = chart.Figures(source.Outlook); err != nil {
			return err
		}
		if *profiles == "" {
			*profiles = profilesBeside(source.Set.Files[0])
		} else if len(hotspot.Find(*profiles)) == 0 {
			return fmt.Errorf("--profiles: %s holds no file named *%s", *profiles, hotspot.CPUFile)
		}
		if err := writeReport(*out, *source, *profiles); err != nil {
			return err
		}
		printf(cmd, "%s\n", filepath.Join(*out, report.HTMLFile))
		return nil
	}
	return cmd
}

// profilesBeside returns the profiles folder of the study that wrote file, or "".
func profilesBeside(file string) string {
	run := filepath.Dir(file)
	if filepath.Base(filepath.Dir(run)) != resultsFolder {
		return ""
	}
	return filepath.Join(run, "..", "..", profilesFolder, filepath.Base(run))
}

func writeReport(dir string, source report.Source, profiles string) error {
	if profiles != "" {
		for _, path := range hotspot.Find(profiles) {
			_, summary, err := hotspot.Load(path)
			if err != nil {
				return err
			}
			source.Profiles = append(source.Profiles, summary)
		}
	}
	return report.Write(dir, source)
}
