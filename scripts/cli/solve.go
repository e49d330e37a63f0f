package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Find who wins with perfect play, how soon, and a best move",
		Example: `  plybench solve --size 5x5
  plybench solve --game fanorona --size 5x5 --winner
  plybench solve --game connect4 --moves 2577713147
  plybench solve --game connect4 --positions scored.txt --time 10s`,
		Args: noArguments,
	}
	solver, nodes := &catalog.Solver{Threads: 1, TableBytes: search.DefaultTableBytes}, 0
	flags, set := addPositionFlags(cmd), addSetFlag(cmd)
	cmd.Flags().BoolVar(&solver.Winner, "winner", false, "find only who wins, and a move that keeps that result, which is much quicker")
	durationFlag(cmd, &solver.Time, "time", "give up on a position after this much time")
	intFlag(cmd, &nodes, "nodes", 1, math.MaxInt, "give up on a position after this many nodes")
	intFlag(cmd, &solver.Threads, "threads", 1, search.MaxThreads, "threads")
	bytesFlag(cmd, &solver.TableBytes, "hash", "the size of the transposition table")
	cmd.Flags().StringVar(&solver.Eval, "eval", "", "the `EVALUATION` that orders the moves, in a game with no order of its own; "+evaluationNames())
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		solver.Nodes = uint64(nodes)
		state, err := flags.open(cmd)
		if err := cmp.Or(err, checkHash(solver.TableBytes)); err != nil {
			return err
		}
		if err := state.Verify(catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree), Eval: solver.Eval}); err != nil {
			return err
		}
		if set.given(cmd) {
			all, err := set.openFrom(cmd, state)
			if err != nil {
				return err
			}
			return solveSet(cmd, solver, all, *asJSON)
		}
		found, err := solveOne(cmd, solver, state, "solving")
		if err == nil {
			err = show(cmd, *asJSON, found, func() { printSolution(cmd, found, state.Mover()) })
		}
		if err == nil && found.Stopped != "" {
			return errors.New("not solved: " + found.Stopped)
		}
		return err
	}
	return cmd
}

func solveOne(cmd *cobra.Command, solver *catalog.Solver, state catalog.State, doing string) (solveResult, error) {
	return withMeter(cmd, func(meter *progress.Meter) (solveResult, error) {
		meter.Elapsed(doing)
		return runSolver(cmd.Context(), solver, state, func(s search.Solution) {
			meter.Elapsed(fmt.Sprintf("%s; %s, after %s nodes", doing, describeSolution(solver, state.Mover(), s), human.Count(float64(s.Nodes))))
		})
	})
}

func printSolution(cmd *cobra.Command, r solveResult, mover game.Side) {
	heading := "value"
	if r.provedWinner != nil {
		heading = "result"
	}
	printf(cmd, "move      %s\n%-10s%s for %s (%s)\n", cmp.Or(r.Move, "none"), heading, r.answer, mover, r.worth)
	if r.provedValue != nil && r.Score != nil {
		printf(cmd, "score     %d\n", *r.Score)
	}
	printf(cmd, "nodes     %s\ntime      %s (%s)\n", human.Count(float64(r.Nodes)), human.Seconds(r.Seconds), summary.Speed(r.Nodes, r.Seconds))
}

func judgeSolutions(t solveTally, positions int) error {
	switch {
	case t.Wrong > 0:
		return finding(fmt.Sprintf("the file is wrong in %d of the %s that could be checked", t.Wrong, human.Plural(t.Scored, "score")))
	case t.Unsolved > 0:
		return fmt.Errorf("%d of %s could not be solved", t.Unsolved, human.Plural(positions, "position"))
	}
	return nil
}

// solveSet prints each result as it comes, and checks the scores that the file gives.
func solveSet(cmd *cobra.Command, solver *catalog.Solver, set *positions.Set, asJSON bool) error {
	var tally solveTally
	var rows summary.SolveRows
	list := startList(cmd, asJSON, rows.Heading())
	defer list.end()
	err := set.Each(cmd.Context(), func(i int, state catalog.State) error {
		line := set.Lines[i]
		found, err := solveOne(cmd, solver, state, fmt.Sprintf("position %d of %d", i+1, len(set.Lines)))
		if err != nil {
			return err
		}
		if remark := tally.Add(line, found); remark != "" {
			warn(cmd, set.Where(i)+": "+remark)
		}
		list.add(struct {
			Line int `json:"line"`
			madePosition
			solveResult
			Expected *int `json:"expected,omitempty"`
		}{line.Number, describePosition(state, line), found, line.Score},
			rows.Add(line.Number, found.answer, found.Nodes, found.Seconds, found.Move, found.worth))
		return nil
	})
	if err == nil && !asJSON {
		printf(cmd, "%s", rows.Total())
	}
	if err == nil && !asJSON && tally.Scored > 0 {
		printf(cmd, "\nScores that are right: %d of %d.\n", tally.Scored-tally.Wrong, tally.Scored)
	}
	return cmp.Or(err, judgeSolutions(tally, len(set.Lines)))
}
