package cli

import (
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/measure/worker"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// childCommands are those with which the program starts itself, and one for the Makefile.
func childCommands() []*cobra.Command {
	return []*cobra.Command{
		{Use: worker.Command, Hidden: true, RunE: func(cmd *cobra.Command, _ []string) error {
			return worker.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		}},
		{Use: process.GuardCommand, Hidden: true, Run: func(cmd *cobra.Command, _ []string) {
			process.Guard(cmd.InOrStdin())
		}},
		saveCommand(),
	}
}
