package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Fail if NEW has more nodes, a new allocation or a significant slowdown",
		Long: `Fail if NEW has more nodes, a new allocation or a significant slowdown.

Exit 0 is a pass and 1 a regression. Exit 2 means that the files cannot tell.`,
		Example: `  plybench compare old.txt new.txt
  plybench compare old.txt new.txt --threshold 5% --format markdown`,
		Args: arguments(2, 2, "two results files, OLD and NEW"),
	}
	threshold := 0.1
	cmd.Flags().Var(value[float64]{&threshold, "PERCENT", parsePercent, func(x float64) string { return fmt.Sprintf("%g%%", 100*x) }},
		"threshold", "the slowdown that is let through")
	format := cmd.Flags().String("format", "text", "the `FORMAT` of the output: text, markdown or json")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if !slices.Contains([]string{"text", "markdown", "json"}, *format) {
			return fmt.Errorf("unknown --format %q: choose text, markdown or json", *format)
		}
		var sets [2]*results.Set
		for i, path := range paths {
			var err error
			sets[i], err = reader.ReadFiles(cmd.InOrStdin(), path)
			warn(cmd, sets[i].Warnings...)
			if err != nil {
				return err
			}
		}
		report := gate.Compare(sets[0], sets[1], threshold)
		write := summary.Gate
		if *format == "markdown" {
			write = summary.GateMarkdown
		}
		if err := show(cmd, *asJSON || *format == "json", report, func() { printf(cmd, "%s", write(report)) }); err != nil {
			return err
		}
		switch report.Verdict {
		case gate.Regression:
			return finding(report.Summary)
		case gate.Undecided:
			return errors.New(report.Summary)
		default:
			return nil
		}
	}
	return cmd
}
