package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/survey"
	"github.com/plybench/plybench/scripts/internal/sweep"
)

// sweepFlags are shared by sweep and study.
type sweepFlags struct {
	*planFlags
	config sweep.Config
	shard  string
}

// addSweepFlags takes the default limits. A study is a sweep with a default budget.
func addSweepFlags(cmd *cobra.Command, limits record.Settings, budget time.Duration) *sweepFlags {
	f := &sweepFlags{config: sweep.Config{Settings: limits, Survey: survey.Options{Budget: budget}}}
	s := &f.config.Settings
	s.From, s.Step, s.Count = 2, 2, 6
	intFlag(cmd, &s.From, "from", 1, search.MaxDepth, "the first depth")
	intFlag(cmd, &s.Step, "step", 1, search.MaxDepth, "the plies from one depth to the next")
	durationFlag(cmd, &s.Limit, "limit", "the time at which a search is stopped")
	bytesFlag(cmd, &s.Memory, "memory", "the resident memory at which a search is stopped")
	intFlag(cmd, &s.Count, "count", 1, 1000, "samples of each short search; long ones get fewer")
	cmd.Flags().BoolVar(&s.NoSkip, "no-skip", false, "run a depth even if it would clearly pass the limit")
	durationFlag(cmd, &f.config.Survey.Budget, "budget", "the time allowed for a move: sample the tree for depths that would take up to this")
	cmd.Flags().StringVar(&s.Exec, "exec", "", "measure this `COMMAND` instead, with {depth}, {algo}, {eval}, {game}, {width}, {height}, {size} and {position} filled in")
	cmd.Flags().BoolVar(&f.config.Check, "check", false, "compare that command's values and counts with the built-in searches")
	cmd.Flags().StringVar(&f.shard, "shard", "", "measure only part `I/N` of the series")
	cmd.Flags().StringVar(&f.config.Remark, "remark", "", "`TEXT` on the conditions of the run, for the report")
	f.planFlags = addPlanFlags(cmd, budget > 0)
	return f
}

func (f *sweepFlags) open(cmd *cobra.Command) (config sweep.Config, err error) {
	config = f.config
	s := &config.Settings
	if cmd.Flags().Changed("exec") {
		if err := require(cmd, "exec"); err != nil {
			return config, err
		}
	}
	if cmd.Flags().Changed("shard") {
		i, n, _ := strings.Cut(f.shard, "/")
		s.Shard, _ = strconv.Atoi(i) // what is no number is 0, and so out of range
		s.Shards, _ = strconv.Atoi(n)
		if s.Shard < 1 || s.Shard > s.Shards || s.Shards > record.MaxShards {
			return config, fmt.Errorf("--shard %q is not I/N with I from 1 to N, and N at most %d", f.shard, record.MaxShards)
		}
	}
	if budget := config.Survey.Budget; budget > 0 {
		config.Survey.Spend = survey.DefaultSpend(budget)
	}
	f.plan.Foreign = s.Exec != ""
	config.Plan, err = f.planFlags.open(cmd)
	return config, err
}

func (f *sweepFlags) run(cmd *cobra.Command, config sweep.Config, path string) (*outlook.Outlook, error) {
	set, err := withMeter(cmd, func(meter *progress.Meter) (*record.Set, error) {
		return sweep.Run(cmd.Context(), config, path, meter)
	})
	if err != nil {
		if cmd.Context().Err() != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "The samples so far are in %s.\n", path)
		}
		return nil, err
	}
	budget := cmp.Or(config.Survey.Budget, defaultBudget).Seconds()
	if !set.HasSeries() { // one of more shards than there are series
		return &outlook.Outlook{Set: set, Budget: budget}, nil
	}
	return outlook.New(set, record.DepthKey, budget)
}
