package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

const defaultBudget = 30 * time.Second

// resultsFlags say how to read result files.
type resultsFlags struct {
	budget   time.Duration
	depthKey string
}

func addResultsFlags(cmd *cobra.Command) *resultsFlags {
	f := &resultsFlags{budget: defaultBudget}
	durationFlag(cmd, &f.budget, "budget", "the time allowed for a move")
	cmd.Flags().StringVar(&f.depthKey, "depth-key", results.DepthKey, "the `KEY` in benchmark names that gives the depth")
	return f
}

func (f *resultsFlags) load(cmd *cobra.Command, paths []string) (*results.Set, error) {
	set, err := resultfile.ReadFilesBy(f.depthKey, cmd.InOrStdin(), paths...)
	if err != nil {
		warn(cmd, set.Warnings...)
	}
	return set, err
}

func (f *resultsFlags) read(cmd *cobra.Command, paths []string) (*cutoffs.Findings, error) {
	set, err := f.load(cmd, paths)
	if err != nil {
		return nil, err
	}
	return f.arrange(cmd, set)
}

func (f *resultsFlags) arrange(cmd *cobra.Command, set *results.Set) (*cutoffs.Findings, error) {
	findings, err := cutoffs.Find(set, f.depthKey, f.budget.Seconds())
	warn(cmd, set.Warnings...)
	return findings, err
}
