package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
)

// setSamples is about how many samples a depth gets over a set, unless --count is given.
const setSamples = 60

// sweepFlags are shared by sweep and study.
type sweepFlags struct {
	*planFlags
	config study.Sweep
	shard  string
}

// addSweepFlags takes the default limits. A study is a sweep with a default budget.
func addSweepFlags(cmd *cobra.Command, limits results.Settings, budget time.Duration) *sweepFlags {
	f := &sweepFlags{config: study.Sweep{Config: sweep.Config{Settings: limits, Survey: estimate.Options{Budget: budget}}}}
	s := &f.config.Settings
	s.From, s.Step, s.Count = 2, 2, 6
	intFlag(cmd, &s.From, "from", 1, search.MaxDepth, "the first depth")
	intFlag(cmd, &s.To, "to", 1, search.MaxDepth, "the last depth, so that all series have the same ones (default as deep as each can go)")
	intFlag(cmd, &s.Step, "step", 1, search.MaxDepth, "the plies from one depth to the next")
	durationFlag(cmd, &s.Limit, "limit", "the time at which a search is stopped")
	bytesFlag(cmd, &s.Memory, "memory", "the resident memory at which a search is stopped")
	intFlag(cmd, &s.Count, "count", 1, 1000, "samples of each short search; long ones get fewer, and a large set gets one")
	cmd.Flags().BoolVar(&s.NoSkip, "no-skip", false, "run a depth even if it would clearly pass the limit")
	durationFlag(cmd, &f.config.Survey.Budget, "budget", "the time allowed for a move: sample the tree for depths that would take up to this")
	cmd.Flags().StringVar(&s.Exec, "exec", "", "measure this `COMMAND` instead, with {depth}, {algo}, {eval}, {game}, {width}, {height}, {size}, {position}, {threads} and {hash} filled in")
	cmd.Flags().StringVar(&s.Program, "program", "", "the `NAME` of that program in the results (default that of its file)")
	cmd.Flags().BoolVar(&f.config.Check, "check", false, "compare that command's values and counts with the built-in searches")
	cmd.Flags().StringVar(&f.shard, "shard", "", "measure only part `I/N` of the series")
	cmd.Flags().StringVar(&f.config.Remark, "remark", "", "`TEXT` on the conditions of the run, for the report")
	f.planFlags = addPlanFlags(cmd, budget > 0)
	return f
}

func (f *sweepFlags) open(cmd *cobra.Command) (config study.Sweep, err error) {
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
		if s.Shard < 1 || s.Shard > s.Shards || s.Shards > results.MaxShards {
			return config, fmt.Errorf("--shard %q is not I/N with I from 1 to N, and N at most %d", f.shard, results.MaxShards)
		}
	}
	if budget := config.Survey.Budget; budget > 0 {
		config.Survey.Spend = estimate.DefaultSpend(budget)
	}
	if s.Exec == "" && s.Program != "" {
		return config, errors.New("--program names the program of --exec")
	}
	f.plan.Foreign = s.Exec != ""
	if s.To > 0 && s.To < s.From {
		if cmd.Flags().Changed("from") {
			return config, fmt.Errorf("--to %d is short of --from %d", s.To, s.From)
		}
		s.From = s.To
	}
	config.Entries, err = f.planFlags.open(cmd)
	for i, e := range config.Entries { // on the usual boards, or on those that the user names
		config.Entries[i].WholeGame = f.plan.Study && e.Set == nil && (e.Setup.Usual() || len(f.plan.Sizes)+len(givenSwitches(cmd)) > 0 || e.Setup.Position != "")
	}
	if err == nil && len(config.Entries) > 0 && config.Entries[0].Set != nil {
		s.Positions = len(config.Entries[0].Set.Lines)
		if !cmd.Flags().Changed("count") { // the positions are samples enough
			s.Count = max(1, min(s.Count, setSamples/s.Positions))
		}
	}
	return config, err
}

// sayWhereSamplesAre follows an interruption.
func sayWhereSamplesAre(cmd *cobra.Command, path string) {
	if cmd.Context().Err() != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "The samples so far are in %s.\n", path)
	}
}
