package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Name the commit that this program was built from",
		Example: "  plybench version",
		Args:    noArguments,
		Run: func(cmd *cobra.Command, _ []string) {
			printf(cmd, "plybench %s (%s, %s/%s, results format %d)\n", machine.Commit(), runtime.Version(), runtime.GOOS, runtime.GOARCH, results.Format)
		},
	}
}
