package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/versus"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/study"
)

func versusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "versus FILE... --base KEY=VALUE",
		Short: "Say whether an algorithm, evaluation, table, thread count or program is better, position by position",
		Long: `Say whether an algorithm, evaluation, table, thread count or program is better.

Each series is set beside the one that differs from it in having the base's value. Ratios
are paired geometric means over the positions of a sweep, so under 1 is cheaper.`,
		Example: `  plybench versus bench.txt --base algo=pvs --out figures
  plybench versus bench.txt --base threads=1
  plybench versus bench.txt --base program=plybench`,
		Args: arguments(1, math.MaxInt, "one results file or more"),
	}
	base := cmd.Flags().String("base", "", "the `KEY=VALUE` of the series to compare with: algo, eval, hash, threads, without, program or any other key")
	out := cmd.Flags().String("out", "", "also draw the ratios into this `DIR`")
	depthKey := cmd.Flags().String("depth-key", results.DepthKey, "the `KEY` in benchmark names that gives the depth")
	asJSON, fonts := jsonFlag(cmd), addFontFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		name, value, _ := strings.Cut(*base, "=")
		if name == "" || value == "" {
			return errors.New("versus needs --base KEY=VALUE, such as --base algo=pvs")
		}
		set, err := resultfile.ReadFiles(cmd.InOrStdin(), paths...)
		var all []*results.Series
		if err == nil {
			all, err = set.Series(*depthKey)
		}
		warn(cmd, set.Warnings...)
		if err != nil {
			return err
		}
		report, err := versus.Compare(all, results.Key{Name: name, Value: value})
		if err != nil {
			return fmt.Errorf("%s: %w", set.Source(), err)
		}
		if err := show(cmd, *asJSON, report, func() { printf(cmd, "%s", summary.Versus(report)) }); err != nil || *out == "" {
			return err
		}
		written, err := study.SaveFigures(newWriter(cmd, set.Files...), *out, chart.Ratios(fonts, report))
		warnOfMissingGlyphs(cmd, fonts)
		for _, path := range written {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s.{svg,png}\n", path)
		}
		return err
	}
	return cmd
}
