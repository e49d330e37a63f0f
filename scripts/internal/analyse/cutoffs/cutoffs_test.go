package cutoffs

import (
	"fmt"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func toy(t *testing.T, budget float64) *Findings {
	t.Helper()
	set, err := resultfile.ReadFiles(nil, "../../../../testdata/toy.txt")
	assert.NilError(t, err)
	o, err := Find(set, results.DepthKey, budget)
	assert.NilError(t, err)
	return o
}

func find(t *testing.T, text string) *Findings {
	t.Helper()
	set, err := resultfile.Read(strings.NewReader(text), "f")
	assert.NilError(t, err)
	o, err := Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	return o
}

func labels(o *Findings) (boards []string) {
	for _, b := range o.Boards {
		var lines []string
		for _, line := range b.Lines {
			lines = append(lines, line.Label)
		}
		boards = append(boards, b.Label+": "+strings.Join(lines, ", "))
	}
	return boards
}

func TestEachSeriesIsForecastForTheBudget(t *testing.T) {
	// On 6x6, minimax takes 1.11 s at depth 7 and 11.1 s at 8, and alphabeta 1.22 s at depth 10
	// and 6.1 s at 11. The tree has no room for depth 7, and 4x4 is complete at 6.
	for budget, want := range map[float64][]int{30: {6, 8, 11, 6, 6}, 3: {6, 7, 10, 6, 6}} {
		all := toy(t, budget).Forecasts()
		var got []int
		for _, f := range all.Series {
			got = append(got, f.Forecast.Cutoff)
		}
		assert.DeepEqual(t, got, want)
		assert.Equal(t, all.Budget, budget)
		assert.Equal(t, len(all.Series[2].Confirmed), 1)
	}
}

func TestSeriesAreGroupedByPositionAndCPU(t *testing.T) {
	series := func(names ...string) (text string) {
		for _, name := range names {
			text += "Benchmark" + name + "/depth=1 1 5 ns/op\n"
		}
		return text
	}
	assert.DeepEqual(t, labels(find(t, series(
		"Search/game=g/size=4/algo=pvs", "Search/game=g/size=4/algo=pvs/ply=step", "Search/game=g/size=4/algo=pvs/eval=e/threads=2",
		"Theirs/size=4/pruning=on", "Theirs/size=4/pruning=off", "Bare",
	))), []string{"g 4: pvs, pvs eval=e threads=2", "g 4 ply=step: pvs", "Theirs 4: pruning=on, pruning=off", "Bare: Bare"})
	assert.DeepEqual(t, labels(find(t, "cpu: A\n"+series("Search/game=g/algo=pvs")+"cpu: B\n"+series("Search/game=g/algo=mtdf"))),
		[]string{"g cpu=A: pvs", "g cpu=B: mtdf"})
}

func TestAReportIsAboutTheUsualBoardOfEachGameOrElseTheLargest(t *testing.T) {
	for boards, want := range map[string]string{
		"konane/size=4x4 konane/size=6x6 konane/size=8x8 konane/size=10x10": "konane 8x8",
		"konane/size=4x4 konane/size=6x6":                                   "konane 6x6",
		"konane/size=4x4":                                                   "konane 4x4",
		"connect4/size=5x4 connect4/size=7x6 connect4/size=8x7":             "connect4 7x6",
		"fanorona/size=9x5/ply=step fanorona/size=9x5 konane/size=6x6":      "fanorona 9x5, konane 6x6",
	} {
		var text string
		for board := range strings.FieldsSeq(boards) {
			text += "BenchmarkSearch/game=" + board + "/algo=mine/depth=1 1 5 ns/op\n"
		}
		var featured []string
		for _, b := range find(t, text).Featured() {
			featured = append(featured, b.Label)
		}
		assert.Equal(t, strings.Join(featured, ", "), want)
	}
}

func TestKeepDropsEmptyBoardsAndProblemsNameTheirSeries(t *testing.T) {
	o := toy(t, 30)
	assert.Equal(t, len(o.Problems()), 0)
	o.Keep(func(label string) bool { return label == "toy 4x4 alphabeta" })
	assert.DeepEqual(t, labels(o), []string{"toy 4x4: alphabeta"})

	problems := find(t, "BenchmarkX/depth=3 1 5 ns/op\n").Problems()
	assert.Assert(t, len(problems) == 1 && strings.HasPrefix(problems[0], "X: too few depths"), problems)
}

func TestOnlyASweepMayBeEmpty(t *testing.T) {
	_, err := Find(results.NewSet(), results.DepthKey, 30)
	assert.ErrorIs(t, err, results.ErrNoResults)
	o, err := OfSweep(results.NewSet(), 30)
	assert.NilError(t, err)
	assert.Assert(t, o.Forecasts().Series != nil, "JSON must have an empty list, not null")
}

func TestATrialIsJudgedByItsWholeTime(t *testing.T) {
	o := find(t, "BenchmarkX/depth=1 1 1e9 ns/op\nBenchmarkX/depth=5 1 70e9 ns/op\n"+results.Lines(results.Note{Series: "X", Confirmed: &results.Confirmed{
		Budget: 30, Cutoff: 3, Trials: []results.Trial{
			{Depth: 2, Low: 1, High: 3, Seconds: 2, Finished: true},
			{Depth: 3, Low: 10, High: 20, Seconds: 60},
			{Depth: 4, Low: 50, High: 90, Seconds: 60},
			{Depth: 5, Low: 65, High: 90, Seconds: 60},
		},
	}}))
	var got []string
	for _, trial := range o.Trials() {
		inside, known := trial.InInterval()
		got = append(got, fmt.Sprintf("%g s, inside %t, known %t, foreseen %t", trial.Whole, inside, known, trial.Foreseen()))
	}
	assert.DeepEqual(t, got, []string{
		"2 s, inside true, known true, foreseen true",
		"0 s, inside false, known true, foreseen false",
		"0 s, inside false, known false, foreseen true",
		"70 s, inside true, known true, foreseen true",
	})
}
