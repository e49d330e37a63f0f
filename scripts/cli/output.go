package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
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

// show prints a command's result, as JSON or through asText.
func show(cmd *cobra.Command, asJSON bool, result any, asText func()) error {
	if !asJSON {
		asText()
		return nil
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// showEach prints a JSON object whose "positions" has a result for each of a set. It holds only
// one at a time, and after an error still closes the list of those before it.
func showEach(cmd *cobra.Command, set *positions.Set, result func(i int, state catalog.State) (any, error)) error {
	printf(cmd, "{\n  \"positions\": [")
	defer printf(cmd, "\n  ]\n}\n")
	return set.Each(cmd.Context(), func(i int, state catalog.State) error {
		one, err := result(i, state)
		if err != nil {
			return err
		}
		text, err := json.MarshalIndent(one, "    ", "  ")
		printf(cmd, "%s\n    %s", ","[:min(i, 1)], text)
		return err
	})
}

// withMeter shows the progress of work on stderr until it returns.
func withMeter[T any](cmd *cobra.Command, work func(*progress.Meter) (T, error)) (T, error) {
	meter := progress.Start(cmd.ErrOrStderr())
	defer meter.Stop()
	return work(meter)
}
