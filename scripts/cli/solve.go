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
	"github.com/plybench/plybench/scripts/internal/sys/progress"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

type solveResult struct {
	// Value is nil if a limit was reached first. It then lies from Low to High.
	Value   *game.Value `json:"value"`
	Low     game.Value  `json:"low"`
	High    game.Value  `json:"high"`
	Score   *int        `json:"score,omitempty"`
	Move    string      `json:"move"`
	Nodes   uint64      `json:"nodes"`
	Seconds float64     `json:"seconds"`
	// Stopped says why there is no value.
	Stopped string `json:"stopped,omitempty"`
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Find who wins with perfect play, how soon, and a best move",
		Example: `  plybench solve --size 5x5
  plybench solve --game connect4 --moves 2577713147
  plybench solve --game connect4 --positions scored.txt --time 10s`,
		Args: noArguments,
	}
	solver, nodes := &catalog.Solver{Threads: 1, TableBytes: search.DefaultTableBytes}, 0
	flags, set := addPositionFlags(cmd), addSetFlag(cmd)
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
			err = show(cmd, *asJSON, found, func() { found.print(cmd, state.Mover()) })
		}
		if err == nil && found.Value == nil {
			return errors.New("not solved: " + found.Stopped)
		}
		return err
	}
	return cmd
}

// solveOne counts a limit that was reached as a result, and no error.
func solveOne(cmd *cobra.Command, solver *catalog.Solver, state catalog.State, doing string) (solveResult, error) {
	found, err := withMeter(cmd, func(meter *progress.Meter) (catalog.Solution, error) {
		meter.Elapsed(doing)
		return solver.Solve(cmd.Context(), state, func(s search.Solution) {
			meter.Elapsed(doing + "; " + summary.Worth(state.Mover(), s.Low, s.High))
		})
	})
	result := solveResult{Low: found.Low, High: found.High, Score: found.Score, Nodes: found.Nodes, Seconds: found.Elapsed.Seconds()}
	switch {
	case errors.Is(err, search.ErrGameTooLong):
		result.Stopped = err.Error()
	case err != nil:
		return result, err
	case found.Solved():
		result.Value = &found.Low
	case solver.Nodes > 0 && found.Nodes >= solver.Nodes:
		result.Stopped = "it needs more than --nodes " + units.Count(float64(solver.Nodes))
	default:
		result.Stopped = "it needs more than --time " + units.Seconds(solver.Time.Seconds())
	}
	if found.Move >= 0 {
		result.Move = state.Moves()[found.Move]
	}
	return result, nil
}

func (r solveResult) valueText() string {
	if r.Value == nil {
		return "?"
	}
	return fmt.Sprint(*r.Value)
}

func (r solveResult) print(cmd *cobra.Command, mover game.Side) {
	printf(cmd, "move      %s\nvalue     %s for %s (%s)\n", cmp.Or(r.Move, "none"), r.valueText(), mover, summary.Worth(mover, r.Low, r.High))
	if r.Score != nil {
		printf(cmd, "score     %d\n", *r.Score)
	}
	printf(cmd, "nodes     %s\ntime      %s (%s nodes a second)\n", units.Count(float64(r.Nodes)), units.Seconds(r.Seconds), units.Figure(float64(r.Nodes)/max(r.Seconds, 1e-9)))
}

// solveTally counts how the positions of a set turned out.
type solveTally struct {
	unsolved, scored, wrong int
	nodes, seconds          float64
}

// add returns what there is to say of a line.
func (t *solveTally) add(line positions.Line, found solveResult) (remark string) {
	t.nodes, t.seconds = t.nodes+float64(found.Nodes), t.seconds+found.Seconds
	if found.Value == nil {
		t.unsolved++
		return "not solved: " + found.Stopped
	}
	if line.Score == nil {
		return ""
	}
	t.scored++
	// A game with no score of its own is scored by its values.
	if score := *cmp.Or(found.Score, new(int(*found.Value))); score != *line.Score {
		t.wrong++
		return fmt.Sprintf("the score is %d, but the file says %d", score, *line.Score)
	}
	return ""
}

func (t *solveTally) verdict(positions int) error {
	switch {
	case t.wrong > 0:
		return finding(fmt.Sprintf("the file is wrong in %d of the %s that could be checked", t.wrong, prose.Plural(t.scored, "score")))
	case t.unsolved > 0:
		return fmt.Errorf("%d of %s could not be solved", t.unsolved, prose.Plural(positions, "position"))
	}
	return nil
}

// solveSet prints each result as it comes, and checks the scores that the file gives.
func solveSet(cmd *cobra.Command, solver *catalog.Solver, set *positions.Set, asJSON bool) (err error) {
	var tally solveTally
	solveAt := func(i int, state catalog.State) (solveResult, error) {
		found, err := solveOne(cmd, solver, state, fmt.Sprintf("position %d of %d", i+1, len(set.Lines)))
		if err != nil {
			return found, err
		}
		if remark := tally.add(set.Lines[i], found); remark != "" {
			warn(cmd, set.Where(i)+": "+remark)
		}
		return found, nil
	}
	if asJSON {
		err = showEach(cmd, set, func(i int, state catalog.State) (any, error) {
			found, err := solveAt(i, state)
			return struct {
				Line int `json:"line"`
				madePosition
				solveResult
				Expected *int `json:"expected,omitempty"`
			}{set.Lines[i].Number, describePosition(state), found, set.Lines[i].Score}, err
		})
		return cmp.Or(err, tally.verdict(len(set.Lines)))
	}
	const row = "%5v  %6v  %15v  %9v  %-8v  %v\n"
	printf(cmd, row, "line", "value", "nodes", "time", "move", "result")
	err = set.Each(cmd.Context(), func(i int, state catalog.State) error {
		found, err := solveAt(i, state)
		if err == nil {
			printf(cmd, row, set.Lines[i].Number, found.valueText(), units.Count(float64(found.Nodes)), units.Seconds(found.Seconds),
				cmp.Or(found.Move, "none"), summary.Worth(state.Mover(), found.Low, found.High))
		}
		return err
	})
	if err != nil {
		return err
	}
	printf(cmd, row, "all", "", units.Count(tally.nodes), units.Seconds(tally.seconds), "", units.Figure(tally.nodes/max(tally.seconds, 1e-9))+" nodes a second")
	if tally.scored > 0 {
		printf(cmd, "\nScores that are right: %d of %d.\n", tally.scored-tally.wrong, tally.scored)
	}
	return tally.verdict(len(set.Lines))
}
