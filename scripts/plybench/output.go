package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/progress"
)

// checkedWriter remembers the first error, so that a command that could not write
// its results does not end in success.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if w.err == nil {
		w.err = err
	}
	return n, err
}

func stdoutIsTerminal(cmd *cobra.Command) bool {
	w, ok := cmd.OutOrStdout().(*checkedWriter)
	return ok && progress.IsTerminal(w.Writer)
}

func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the result as JSON")
}

func printf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.OutOrStdout(), format, args...)
}

func warn(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
}

func printJSON(cmd *cobra.Command, v any) error { return writeJSON(cmd.OutOrStdout(), v) }

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// withMeter shows the progress of work on stderr until it returns.
func withMeter[T any](cmd *cobra.Command, work func(*progress.Meter) (T, error)) (T, error) {
	meter := progress.Start(cmd.ErrOrStderr())
	defer meter.Stop()
	return work(meter)
}
