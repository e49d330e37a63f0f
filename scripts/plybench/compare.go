package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/compare"
	"github.com/plybench/plybench/scripts/internal/record"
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
		var sets [2]*record.Set
		for i, path := range paths {
			var err error
			sets[i], err = record.ReadFiles(cmd.InOrStdin(), path)
			if warn(cmd, sets[i].Warnings...); err != nil {
				return err
			}
		}
		report := compare.Compare(sets[0], sets[1], threshold)
		switch {
		case *asJSON || *format == "json":
			if err := printJSON(cmd, report); err != nil {
				return err
			}
		case *format == "markdown":
			printf(cmd, "%s", report.Markdown())
		default:
			printf(cmd, "%s", report.Text())
		}
		switch report.Verdict {
		case compare.Regression:
			return finding(report.Summary)
		case compare.Undecided:
			return errors.New(report.Summary)
		default:
			return nil
		}
	}
	return cmd
}
