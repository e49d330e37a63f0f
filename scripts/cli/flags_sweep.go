package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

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
	cmd.Flags().BoolVar(&f.config.Check, "check", false, "exit 1 if your program has a fault; the values and counts that --exec prints are then compared with ours too")
	cmd.Flags().StringVar(&f.shard, "shard", "", "measure only part `I/N` of the series")
	cmd.Flags().StringVar(&f.config.Remark, "remark", "", "`TEXT` on the conditions of the run, for the report")
	f.planFlags = addPlanFlags(cmd, budget > 0)
	return f
}

func (f *sweepFlags) open(cmd *cobra.Command) (config study.Sweep, err error) {
	config = f.config
	s := &config.Settings
	if f.plan.Study && slices.ContainsFunc(f.specs, func(spec runner.Spec) bool { return spec.Kind.Heavy }) {
		suitProgram(cmd, s)
	} else if f.plan.Study && !f.named() && !cmd.Flags().Changed("limit") {
		s.Limit /= 4 // our own searches spend their time on really searching the cutoffs
	}
	s.Shard, s.Shards, err = parseShard(cmd, f.shard)
	if err != nil {
		return config, err
	}
	if budget := config.Survey.Budget; budget > 0 {
		config.Survey.Spend = estimate.DefaultSpend(budget)
	}
	if config.Check && !f.named() {
		return config, errors.New("--check looks for faults in your own program, so it needs --exec, --player or --engine")
	}
	if s.To > 0 && s.To < s.From {
		if cmd.Flags().Changed("from") {
			return config, fmt.Errorf("--to %d is short of --from %d", s.To, s.From)
		}
		s.From = s.To
	}
	config.Entries, err = f.planFlags.open(cmd, s.Memory)
	if err != nil {
		return config, err
	}
	boardsNamed := len(f.plan.Sizes)+len(givenSwitches(cmd)) > 0
	for i, e := range config.Entries { // a study finds the game cutoff on the usual boards, and on any that the user has named
		config.Entries[i].WholeGame = f.plan.Study && e.Set == nil && e.NoGames() == nil && (e.Setup.Usual() || boardsNamed || e.Setup.Position != "")
	}
	if len(config.Entries) > 0 && config.Entries[0].Set != nil {
		s.Positions = len(config.Entries[0].Set.Lines)
		if !cmd.Flags().Changed("count") {
			s.Count = sweep.SamplesOfEach(s.Positions, s.Count)
		}
	}
	return config, nil
}

// suitProgram changes the defaults of a study for a search that is slower than ours, or larger.
func suitProgram(cmd *cobra.Command, s *results.Settings) {
	for name, set := range map[string]func(){
		"from":   func() { s.From = 1 },
		"step":   func() { s.Step, s.EvenPast = 1, time.Second },
		"count":  func() { s.Count = 3 },
		"limit":  func() { s.Limit = 4 * time.Second },
		"memory": func() { s.Memory = machine.Memory() / 2 },
	} {
		if !cmd.Flags().Changed(name) {
			set()
		}
	}
}

// sayWhereSamplesAre follows an interruption.
func sayWhereSamplesAre(cmd *cobra.Command, path string) {
	if cmd.Context().Err() != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "The samples so far are in %s.\n", path)
	}
}
