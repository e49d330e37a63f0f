package cutoffs

import (
	"math"
	"slices"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func TestTheBestCaseIsKnuthAndMoores(t *testing.T) {
	if got := bestCase(3, 3); got != 1+3+5+11 {
		t.Error(got)
	}
	if got := Branching(1+3+9+27, 3); math.Abs(got-3) > 1e-9 {
		t.Error(got)
	}
}

func TestASavingIsAgainstMinimaxAtTheDeepestDepthOfBoth(t *testing.T) {
	set, err := resultfile.ReadFiles(nil, "../../../../testdata/toy.txt")
	assert.NilError(t, err)
	o, err := Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	board := o.Boards[0]
	savings := board.Savings()
	assert.DeepEqual(t, savings, []Saving{{"toy 6x6", "alphabeta", 6, 19_531, 1_111_111}})
	const best = 1 + 10 + 19 + 109 + 199 + 1099 + 1999
	assert.Assert(t, math.Abs(savings[0].OverBest()-19_531.0/best) < 1e-9, savings[0].OverBest())

	board.Lines = slices.DeleteFunc(board.Lines, func(l Line) bool { return l.Label == "minimax" })
	assert.Equal(t, len(board.Savings()), 0)
}
