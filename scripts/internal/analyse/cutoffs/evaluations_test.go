package cutoffs

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func of(t *testing.T, text string) []EvaluatedBoard {
	t.Helper()
	set, err := resultfile.Read(strings.NewReader(text), "f")
	assert.NilError(t, err)
	return Evaluations(set)
}

func TestMatchesAreGatheredByBoardAndEvaluation(t *testing.T) {
	boards := of(t, `BenchmarkEvaluate/game=g/size=4/eval=a 1 7 ns/op
BenchmarkEvaluate/game=g/size=5/eval=a 1 9 ns/op
BenchmarkMatch/game=g/size=4/eval=a/cutoff=3/versus=4/against=z/seed=1 1 1 ns/op 30 elo
BenchmarkMatch/game=g/size=4/eval=a/cutoff=1/versus=4/against=z/seed=1 1 1 ns/op 10 elo
BenchmarkMatch/game=g/size=4/eval=a/cutoff=3/versus=4/against=z/seed=2 1 1 ns/op 33 elo
BenchmarkMatch/game=g/size=4/eval=a/time=1s/against=z 1 1 ns/op 50 elo
BenchmarkMatch/game=g/size=4/eval=unrated/time=1s/against=z 1 1 ns/op
BenchmarkSearch/game=g/size=4/eval=searched/depth=1 1 1 ns/op
`)
	assert.Equal(t, len(boards), 1, "a board with costs but no match is left out")
	b := boards[0]
	assert.DeepEqual(t, []string{b.Label, b.Against, b.Time, b.Versus}, []string{"g 4", "z", "1s", "4"})
	assert.Equal(t, len(b.Evaluations), 1)
	e := b.Evaluations[0]
	assert.Equal(t, e.Cost.Median(bench.UnitTime), 7.0)
	assert.Equal(t, e.Timed.Median(results.UnitElo), 50.0)
	var ladder []float64
	for _, p := range e.Ladder {
		ladder = append(ladder, float64(p.Depth), p.Median(results.UnitElo))
	}
	assert.DeepEqual(t, ladder, []float64{1, 10, 3, 33})
}

func TestMatchesAtAnEarlierTimeLimitAreDropped(t *testing.T) {
	b := of(t, `BenchmarkMatch/game=g/eval=a/time=1s/against=z 1 1 ns/op 10 elo
BenchmarkMatch/game=g/eval=b/time=2s/against=z 1 1 ns/op 20 elo
`)[0]
	assert.Equal(t, b.Time, "2s")
	assert.Assert(t, len(b.AtEqualTime()) == 1 && b.AtEqualTime()[0].Name == "b")
}
