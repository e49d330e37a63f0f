package main

import (
	"fmt"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/machine"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/record"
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
	flags := addSweepFlags(cmd, record.Settings{Limit: time.Hour, Memory: machine.Memory() / 2}, 0)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := flags.open(cmd)
		if err == nil {
			err = require(cmd, "out")
		}
		if err != nil {
			return err
		}
		o, err := flags.run(cmd, config, *out)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, summarise(o))
		} else {
			printf(cmd, "%s\nNext: plybench forecast %s\n", o.Stops(), shellquote.Join(*out))
		}
		if err != nil {
			return err
		}
		return checkFinding(cmd, o)
	}
	return cmd
}

type sweepSummary struct {
	Series []sweptSeries `json:"series"`
}

type sweptSeries struct {
	Name      string           `json:"name"`
	Stop      record.Reason    `json:"stop"`
	StopDepth int              `json:"stop_depth"`
	Detail    string           `json:"detail"`
	Checks    []record.Checked `json:"checks,omitempty"`
}

func summarise(o *outlook.Outlook) sweepSummary {
	summary := sweepSummary{Series: []sweptSeries{}}
	for _, line := range o.Lines() {
		if s := line.Stop; s != nil {
			summary.Series = append(summary.Series, sweptSeries{line.Name, s.Reason, s.Depth, s.Detail, line.Checks})
		}
	}
	return summary
}

// checkFinding says what --check found, and returns the first difference.
func checkFinding(cmd *cobra.Command, o *outlook.Outlook) error {
	var first error
	for _, line := range o.Lines() {
		if len(line.Checks) == 0 {
			continue
		}
		last := line.Checks[len(line.Checks)-1] // checking ends at a difference
		if text := record.Label(line.Name) + " " + last.String(); last.Difference == "" {
			fmt.Fprintln(cmd.ErrOrStderr(), text)
		} else if first == nil {
			first = finding(text)
		}
	}
	return first
}
