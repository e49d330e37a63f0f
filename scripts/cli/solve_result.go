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
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// solveResult is what was proved of a position, and what that cost. It has one of its first two parts.
type solveResult struct {
	*provedValue
	*provedWinner
	Move    string  `json:"move"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Stopped says why it is not solved.
	Stopped string `json:"stopped,omitempty"`

	// answer is the value or the result, as text, and worth says the same in words.
	answer, worth string
}

type provedValue struct {
	// Value is nil if a limit was reached first. It then lies from Low to High.
	Value *game.Value `json:"value"`
	Low   game.Value  `json:"low"`
	High  game.Value  `json:"high"`
	Score *int        `json:"score,omitempty"`
}

type provedWinner struct {
	// Result is win, loss or draw for the side to move, or nil if a limit was reached first.
	Result *string `json:"result"`
}

// describeSolution says in words what a solver has proved so far.
func describeSolution(solver *catalog.Solver, mover game.Side, s search.Solution) string {
	if solver.Winner {
		return summary.Winner(mover, s.Low, s.High)
	}
	return summary.Worth(mover, s.Low, s.High)
}

// runSolver solves a position, and tells narrowed of the bounds on the way. It counts a limit that was
// reached as a result, and no error.
func runSolver(ctx context.Context, solver *catalog.Solver, state catalog.State, narrowed func(search.Solution)) (solveResult, error) {
	found, err := solver.Solve(ctx, state, narrowed)
	result := solveResult{Nodes: found.Nodes, Seconds: found.Elapsed.Seconds(), answer: "?", worth: describeSolution(solver, state.Mover(), found.Solution)}
	if solver.Winner {
		result.provedWinner = &provedWinner{}
	} else {
		result.provedValue = &provedValue{Low: found.Low, High: found.High, Score: found.Score}
	}
	switch {
	case errors.Is(err, search.ErrGameTooLong):
		result.Stopped = err.Error()
	case err != nil:
		return result, err
	case found.Solved() && solver.Winner:
		result.answer = resultName(int(found.Low))
		result.Result = new(result.answer)
	case found.Solved():
		result.answer, result.Value = fmt.Sprint(found.Low), &found.Low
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
	if found.Stopped != "" {
		t.Unsolved++
		return "not solved: " + found.Stopped
	}
	if line.Score == nil {
		return ""
	}
	t.Scored++
	if found.provedWinner != nil {
		if found.answer != resultName(*line.Score) {
			remark = fmt.Sprintf("it is a %s, but the file's score is %d", found.answer, *line.Score)
		}
	} else if score := *cmp.Or(found.Score, new(int(*found.Value))); score != *line.Score { // a game with no score of its own is scored by its values
		remark = fmt.Sprintf("the score is %d, but the file says %d", score, *line.Score)
	}
	if remark != "" {
		t.Wrong++
	}
	return remark
}

// resultName names what a value or a score means for the side to move.
func resultName(value int) string { return [...]string{"loss", "draw", "win"}[1+cmp.Compare(value, 0)] }
