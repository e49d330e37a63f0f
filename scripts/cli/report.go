package cli

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/study"
)

func addCoverFlags(cmd *cobra.Command, s *report.Cover) {
	cmd.Flags().StringVar(&s.Title, "title", "", "the `TITLE` of the report")
	cmd.Flags().StringVar(&s.Author, "author", "", "the `NAME` to put under the title")
}

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE... --out DIR",
		Short: "Write up results as report.html, report.pdf, report.md and results.csv",
		Example: `  plybench report results/reference/bench.txt --out write-up --author "Your Name"
  plybench report results/big/bench-*-of-8.txt --out results/big`,
		Args: arguments(1, math.MaxInt, "one results file or more"),
	}
	out := cmd.Flags().String("out", "", "the `DIR` to write into")
	profiles := cmd.Flags().String("profiles", "", "the `DIR` of the CPU profiles to show (default profiles/NAME, for a file in results/NAME)")
	source := report.Source{Fonts: addFontFlag(cmd)}
	addCoverFlags(cmd, &source.Cover)
	flags := addResultsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if err := require(cmd, "out"); err != nil {
			return err
		}
		set, err := flags.load(cmd, paths)
		if err != nil {
			return err
		}
		if len(set.Tournaments) > 0 {
			return reportTournament(cmd, set, source.Cover, *out)
		}
		source.Findings, err = flags.arrange(cmd, set)
		if err != nil {
			return err
		}
		source.Figures, err = chart.Figures(source.Fonts, source.Findings)
		if err != nil {
			return err
		}
		if *profiles == "" {
			*profiles = study.ProfilesBeside(source.Set.Files[0])
		} else if len(study.FindProfiles(*profiles)) == 0 {
			return fmt.Errorf("--profiles: %s holds no file named *%s", *profiles, study.CPUFile)
		}
		w := newWriter(cmd, set.Files...)
		if err := study.SaveReport(w, *out, source, *profiles); err != nil {
			return err
		}
		warnOfMissingGlyphs(cmd, source.Fonts)
		printf(cmd, "%s\n", w.Path(filepath.Join(*out, study.PageFile)))
		return nil
	}
	return cmd
}
