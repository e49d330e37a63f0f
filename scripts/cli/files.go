package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// newWriter returns what a command that has read the given files writes its own with.
func newWriter(cmd *cobra.Command, inputs ...string) *files.Writer {
	for _, name := range []string{"position-file", "positions", "book"} {
		if flag := cmd.Flag(name); flag != nil {
			inputs = append(inputs, flag.Value.String())
		}
	}
	return files.NewWriter(func(format string, args ...any) { fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...) }, inputs...)
}

// saveCommand is the Makefile's "> FILE", but keeps a file that plybench may not replace. It prints the path that it took.
func saveCommand() *cobra.Command {
	return &cobra.Command{Use: "save FILE", Hidden: true, Args: arguments(1, 1, "a file"), RunE: func(cmd *cobra.Command, paths []string) error {
		data, err := io.ReadAll(cmd.InOrStdin())
		if err != nil {
			return err
		}
		w := newWriter(cmd)
		if err := w.Write(paths[0], data); err != nil {
			return err
		}
		printf(cmd, "%s\n", w.Path(paths[0]))
		return nil
	}}
}
