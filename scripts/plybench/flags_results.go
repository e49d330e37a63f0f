package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/record"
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
	cmd.Flags().StringVar(&f.depthKey, "depth-key", record.DepthKey, "the `KEY` in benchmark names that gives the depth")
	return f
}

func (f *resultsFlags) read(cmd *cobra.Command, paths []string) (*outlook.Outlook, error) {
	set, err := record.ReadFiles(cmd.InOrStdin(), paths...)
	if err != nil {
		warn(cmd, set.Warnings...)
		return nil, err
	}
	return f.arrange(cmd, set)
}

func (f *resultsFlags) arrange(cmd *cobra.Command, set *record.Set) (*outlook.Outlook, error) {
	o, err := outlook.New(set, f.depthKey, f.budget.Seconds())
	warn(cmd, set.Warnings...)
	return o, err
}
