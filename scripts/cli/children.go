package cli

import (
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/programs"
)

// childCommands are those with which the program starts itself, and one for the Makefile.
func childCommands() []*cobra.Command {
	all := []*cobra.Command{saveCommand()}
	for name, serve := range programs.Children {
		all = append(all, &cobra.Command{Use: name, Hidden: true, RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd.InOrStdin(), cmd.OutOrStdout()) }})
	}
	return all
}
