package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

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

// positionList prints a result for each position of a set as it comes: as rows, or as the
// "positions" of a JSON object. After an error, ending it still closes the list of those before.
type positionList struct {
	cmd       *cobra.Command
	asJSON    bool
	separator string
}

func startList(cmd *cobra.Command, asJSON bool, heading string) *positionList {
	if asJSON {
		heading = "{\n  \"positions\": ["
	}
	printf(cmd, "%s", heading)
	return &positionList{cmd: cmd, asJSON: asJSON}
}

func (l *positionList) add(result any, row string) {
	if l.asJSON {
		text, _ := json.MarshalIndent(result, "    ", "  ") // plain strings and finite numbers
		row, l.separator = l.separator+"\n    "+string(text), ","
	}
	printf(l.cmd, "%s", row)
}

func (l *positionList) end() {
	if l.asJSON {
		printf(l.cmd, "\n  ]\n}\n")
	}
}

// withMeter shows the progress of work on stderr until it returns.
func withMeter[T any](cmd *cobra.Command, work func(*progress.Meter) (T, error)) (T, error) {
	meter := progress.Start(cmd.ErrOrStderr())
	defer meter.Stop()
	return work(meter)
}
