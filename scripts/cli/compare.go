package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Fail if NEW has another value, more nodes, a new allocation or a significant slowdown",
		Long: `Fail if NEW has another value, more nodes, a new allocation or a significant slowdown.

Exit 0 is a pass and 1 a regression. Exit 2 means that the files cannot tell.`,
		Example: `  plybench compare old.txt new.txt
  plybench compare old.txt new.txt --threshold 5% --format markdown
  plybench compare old.txt new.txt --tolerance 2% --accept 'eval=tuned root-value'`,
		Args: arguments(2, 2, "two results files, OLD and NEW"),
	}
	flags := addGateFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := flags.check(); err != nil {
			return err
		}
		var sets [2]*results.Set
		for i, path := range paths {
			var err error
			sets[i], err = resultfile.ReadFiles(cmd.InOrStdin(), path)
			warn(cmd, sets[i].Warnings...)
			if err != nil {
				return err
			}
		}
		return flags.judge(cmd, newWriter(cmd, slices.Concat(sets[0].Files, sets[1].Files)...), sets[0], sets[1])
	}
	return cmd
}
