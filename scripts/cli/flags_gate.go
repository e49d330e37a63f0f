package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// gateFlags say what the gate lets through, and how it reports.
type gateFlags struct {
	gate.Options
	format, markdown string
	asJSON           *bool
}

const usualThreshold = 0.1

func percent(to *float64) value[float64] {
	return value[float64]{to, "PERCENT", parsePercent, func(x float64) string { return fmt.Sprintf("%g%%", 100*x) }}
}

func thresholdFlag(cmd *cobra.Command, to *float64) {
	cmd.Flags().Var(percent(to), "threshold", "the slowdown that is let through")
}

func addGateFlags(cmd *cobra.Command) *gateFlags {
	f := &gateFlags{Options: gate.Options{Threshold: usualThreshold}}
	thresholdFlag(cmd, &f.Threshold)
	cmd.Flags().Var(percent(&f.Tolerance), "tolerance", "the rise that is let through in counts that may change, such as those of pvs")
	cmd.Flags().StringArrayVar(&f.Accept, "accept", nil, "a `CHANGE` that is meant: parts of a name, a package and a unit, such as 'algo=pvs nodes/op'; may be repeated")
	cmd.Flags().StringVar(&f.format, "format", "text", "the `FORMAT` of the output: text, markdown or json")
	cmd.Flags().StringVar(&f.markdown, "markdown", "", "also write the result to this `FILE`, as Markdown")
	f.asJSON = jsonFlag(cmd)
	return f
}

func (f *gateFlags) check() error {
	if !slices.Contains([]string{"text", "markdown", "json"}, f.format) {
		return fmt.Errorf("unknown --format %q: choose text, markdown or json", f.format)
	}
	return nil
}

// judge prints the comparison, and returns an error unless it is a pass.
func (f *gateFlags) judge(cmd *cobra.Command, w *files.Writer, before, after *results.Set) error {
	report := gate.Compare(before, after, f.Options)
	write := summary.Gate
	if f.format == "markdown" {
		write = gateMarkdown
	}
	if err := show(cmd, *f.asJSON || f.format == "json", report, func() { printf(cmd, "%s", write(report)) }); err != nil {
		return err
	}
	if f.markdown != "" {
		if err := w.Write(f.markdown, []byte(gateMarkdown(report))); err != nil {
			return err
		}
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

// gateMarkdown names no file by its absolute path, as it is for a job summary or a pull request.
func gateMarkdown(report *gate.Report) string {
	shared := *report
	shared.Summary, shared.Notes = human.WithoutPaths(report.Summary), nil
	for _, note := range report.Notes {
		shared.Notes = append(shared.Notes, human.WithoutPaths(note))
	}
	return summary.GateMarkdown(&shared)
}
