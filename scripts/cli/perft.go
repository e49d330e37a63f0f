package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

type perftResult struct {
	check.Tally
	// Difference is set if the program of --against disagrees.
	Difference *results.PerftDifference `json:"difference,omitempty"`
}

func perftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft --depth D",
		Short: "Count the move sequences of a given length, or check your move generator",
		Example: `  plybench perft --depth 8
  plybench perft --game fanorona --depth 3 --divide
  plybench perft --depth 6 --against 'python3 perft.py {position} {depth}'`,
		Args: noArguments,
	}
	depth, threads := 0, 1
	other := check.PerftCommand{Limits: process.Limits{Time: time.Minute, Memory: machine.Memory() / 2}}
	intFlag(cmd, &depth, "depth", 0, search.MaxDepth, "the length of the sequences, in plies")
	divide := cmd.Flags().Bool("divide", false, "also count by first move")
	cmd.Flags().StringVar(&other.Command, "against", "", "find where this `COMMAND`, which prints the leaf count for {position} and {depth}, disagrees")
	durationFlag(cmd, &other.Time, "limit", "the time allowed for one run of that command")
	intFlag(cmd, &threads, "threads", 1, search.MaxThreads, "threads to count on")
	position, asJSON := addPositionFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		state, err := position.open(cmd)
		if err == nil {
			err = require(cmd, "depth")
		}
		var difference *results.PerftDifference
		against := cmd.Flags().Changed("against")
		if err == nil && against {
			difference, err = check.Perft(cmd.Context(), other, state, depth)
		}
		if err != nil {
			return err
		}
		tally, err := check.Count(cmd.Context(), state, depth, threads, *divide)
		if err != nil {
			return err
		}
		r := perftResult{tally, difference}
		err = show(cmd, *asJSON, r, func() { r.print(cmd, against) })
		if err == nil && difference != nil {
			return finding(fmt.Sprintf("the program counts %d leaves where there are %d", difference.Theirs, difference.Ours))
		}
		return err
	}
	return cmd
}

func (r perftResult) print(cmd *cobra.Command, against bool) {
	if r.Difference != nil {
		printf(cmd, "%s", summary.PerftDifference(r.Difference))
		return
	}
	for _, m := range r.Divide {
		printf(cmd, "%s: %d\n", m.Move, m.Leaves)
	}
	printf(cmd, "leaves: %d\n", r.Leaves)
	if against {
		printf(cmd, "The program agrees at every depth up to %d.\n", r.Depth)
	}
}
