package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// solveResult is what was proved of a position, and what that cost.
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

// runSolver solves a position, and tells narrowed of the bounds on the way. It counts a limit that was
// reached as a result, and no error.
func runSolver(ctx context.Context, solver *catalog.Solver, state catalog.State, narrowed func(search.Solution)) (solveResult, error) {
	found, err := solver.Solve(ctx, state, narrowed)
	result := solveResult{Low: found.Low, High: found.High, Score: found.Score, Nodes: found.Nodes, Seconds: found.Elapsed.Seconds()}
	switch {
	case errors.Is(err, search.ErrGameTooLong):
		result.Stopped = err.Error()
	case err != nil:
		return result, err
	case found.Solved():
		result.Value = &found.Low
	case solver.Nodes > 0 && found.Nodes >= solver.Nodes:
		result.Stopped = "it needs more than --nodes " + human.Count(float64(solver.Nodes))
	default:
		result.Stopped = "it needs more than --time " + human.Seconds(solver.Time.Seconds())
	}
	if found.Move >= 0 {
		result.Move = state.Moves()[found.Move]
	}
	return result, nil
}

// solveTally counts how the positions of a set turned out. Wrong is of those that were Scored.
type solveTally struct{ Unsolved, Scored, Wrong int }

// Add counts the result of a line, and returns what there is to say of it.
func (t *solveTally) Add(line positions.Line, found solveResult) (remark string) {
	if found.Value == nil {
		t.Unsolved++
		return "not solved: " + found.Stopped
	}
	if line.Score == nil {
		return ""
	}
	t.Scored++
	// A game with no score of its own is scored by its values.
	if score := *cmp.Or(found.Score, new(int(*found.Value))); score != *line.Score {
		t.Wrong++
		return fmt.Sprintf("the score is %d, but the file says %d", score, *line.Score)
	}
	return ""
}
