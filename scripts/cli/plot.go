package cli

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/study"
)

func plotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "plot FILE... --out DIR",
		Short:   "Draw time, nodes and memory against depth and board size, as SVG and PNG",
		Example: "  plybench plot results/reference/bench.txt --out figures",
		Args:    arguments(1, math.MaxInt, "one results file or more"),
	}
	out := cmd.Flags().String("out", "", "the `DIR` to write the figures into")
	flags, fonts := addResultsFlags(cmd), addFontFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := require(cmd, "out"); err != nil {
			return err
		}
		findings, err := flags.read(cmd, paths)
		if err != nil {
			return err
		}
		figures, err := chart.Figures(fonts, findings)
		if err != nil {
			return err
		}
		if len(figures) == 0 {
			return fmt.Errorf("%s: nothing to draw, as no time or count is above zero", findings.Set.Source())
		}
		written, err := study.SaveFigures(newWriter(cmd, findings.Set.Files...), *out, figures)
		warnOfMissingGlyphs(cmd, fonts)
		for _, path := range written {
			printf(cmd, "%s.{svg,png}\n", path)
		}
		return err
	}
	return cmd
}
