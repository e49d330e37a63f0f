package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep --out FILE",
		Short: "Deepen each search until time or memory runs out, and record why it stopped",
		Long: `Deepen each search until time or memory runs out, and record why it stopped.

Every sample is on disk as soon as it ends. Repeat the command to resume.`,
		Example: `  plybench sweep --size 6,8 --algo minimax,alphabeta --limit 10s --out bench.txt
  plybench sweep --exec 'python3 agent.py {algo} {width} {depth}' --algo minimax,alphabeta --check --out mine.txt`,
		Args: noArguments,
	}
	out := cmd.Flags().String("out", "", "the `FILE` to keep the results in")
	flags := addSweepFlags(cmd, results.Settings{Limit: time.Hour, Memory: machine.Memory() / 2}, 0)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		defer flags.host.Close()
		config, err := flags.open(cmd)
		if err == nil {
			err = require(cmd, "out")
		}
		if err != nil {
			return err
		}
		set, err := withMeter(cmd, func(meter *progress.Meter) (*results.Set, error) { return config.Run(cmd.Context(), *out, meter) })
		if err != nil {
			sayWhereSamplesAre(cmd, *out)
			return err
		}
		findings, err := cutoffs.OfSweep(set, defaultBudget.Seconds())
		if err != nil {
			return err
		}
		err = show(cmd, *asJSON, summarise(findings), func() {
			printf(cmd, "%s\nNext: plybench forecast %s\n", summary.Stops(findings), shellquote.Join(*out))
		})
		return cmp.Or(err, judgeSweep(cmd, config, findings))
	}
	return cmd
}

type sweepSummary struct {
	Series []sweptSeries `json:"series"`
}

type sweptSeries struct {
	Name      string            `json:"name"`
	Stop      results.Reason    `json:"stop"`
	StopDepth int               `json:"stop_depth"`
	Detail    string            `json:"detail"`
	Checks    []results.Checked `json:"checks,omitempty"`
}

func summarise(findings *cutoffs.Findings) sweepSummary {
	swept := sweepSummary{Series: []sweptSeries{}}
	for _, line := range findings.Lines() {
		if s := line.Stop; s != nil {
			swept.Series = append(swept.Series, sweptSeries{line.Name, s.Reason, s.Depth, s.Detail, line.Checks})
		}
	}
	return swept
}

// judgeSweep says what --check found in the program that was just swept. Its error is a
// fault, or else that nothing could be checked or measured.
func judgeSweep(cmd *cobra.Command, s study.Sweep, findings *cutoffs.Findings) error {
	verdict := s.Judge(findings)
	fmt.Fprint(cmd.ErrOrStderr(), verdict.Remarks)
	if verdict.Fault != "" {
		return finding(verdict.Fault)
	}
	return verdict.Doubt
}
