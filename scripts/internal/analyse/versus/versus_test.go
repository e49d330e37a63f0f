package versus

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// sweep returns the lines of a series over a set, with the given nodes and a microsecond for each.
func sweep(keys string, nodes ...float64) (text string) {
	for i, n := range nodes {
		if n > 0 {
			text += fmt.Sprintf("BenchmarkSearch/game=konane/%s/set=a/depth=4 1 %g ns/op %g nodes/op %d position\n", keys, 1000*n, n, i+1)
		} else {
			text += results.Lines(results.Note{Series: "Search/game=konane/" + keys + "/set=a", LeftOut: []results.Stop{{Reason: results.OutOfTime, Depth: 4, Position: i + 1}}})
		}
	}
	return text
}

func compare(t *testing.T, text, key, value string) (*Report, error) {
	t.Helper()
	set, err := resultfile.Read(strings.NewReader(results.Lines(results.SetNotes("a", []string{"p1", "p2", "p3", "p4"})...)+text), "f")
	assert.NilError(t, err)
	all, err := set.Series(results.DepthKey)
	assert.NilError(t, err)
	return Compare(all, results.Key{Name: key, Value: value})
}

func TestARatioIsAPairedGeometricMeanWithStudentsInterval(t *testing.T) {
	r, err := compare(t, sweep("algo=pvs", 10, 100, 1000, 5)+sweep("algo=mtdf", 10, 200, 4000, 0), "algo", "pvs")
	assert.NilError(t, err)
	row := r.Rows[0]
	// The ratios are 1, 2 and 4: their logarithms have mean ln 2 and deviation ln 2, and t is 4.303.
	margin := math.Pow(2, 4.303/math.Sqrt(3))
	for got, want := range map[float64]float64{row.NodesRatio: 2, row.NodesLow: 2 / margin, row.NodesHigh: 2 * margin} {
		assert.Assert(t, math.Abs(got/want-1) < 1e-3, "%+v", row)
	}
	assert.Assert(t, len(r.Rows) == 1 && row.Positions == 3 && row.Name == "Search/game=konane/algo=mtdf/set=a")
	assert.DeepEqual(t, row.LeftOut, map[results.Reason]int{results.OutOfTime: 1})
	assert.Assert(t, row.Gains[0].Text == "p1" && row.Losses[0].Text == "p3")
}

func TestAnyOtherUnitIsCompared(t *testing.T) {
	text := "Unit hit-rate better=higher\n"
	for _, line := range []string{
		"a 0.2 hit-rate 0 probes 100 evals/s 1", "a 0.4 hit-rate 8 probes 100 evals/s 2", "a 0.9 hit-rate 9 probes 100 evals/s 3",
		"b 0.1 hit-rate 50 probes 150 evals/s 1", "b 0.2 hit-rate 4 probes 150 evals/s 2",
	} {
		text += fmt.Sprintf("BenchmarkSearch/algo=%s/set=a/depth=4 1 5 ns/op 7 B/op%s position\n", line[:1], line[1:])
	}
	r, err := compare(t, text, "algo", "a")
	assert.NilError(t, err)
	var got []string
	for _, m := range r.Rows[0].Metrics {
		got = append(got, fmt.Sprintf("%s %.3g to %.3g: %.3g (%.3g, %.3g) %d %s", m.Unit, m.BaseValue, m.Value, m.Ratio, m.Low, m.High, m.NoRatio, m.Verdict))
	}
	assert.DeepEqual(t, got, []string{
		"hit-rate 0.3 to 0.15: 0.5 (0.5, 0.5) 0 worse",
		"probes 4 to 27: 0.5 (0.5, 0.5) 1 one sample",
		"evals/s 100 to 150: 1.5 (0.75, 3) 0 cannot tell", // a rate drifts as a time does
	})
}

func TestABaseMayBeADefaultThatNamesLeaveOut(t *testing.T) {
	text := sweep("algo=pvs", 10, 10) + sweep("algo=pvs/threads=2", 12, 12) + sweep("algo=pvs/eval=tuned", 20, 20) + sweep("algo=pvs/hash=1MiB", 30, 30)
	for base, want := range map[results.Key]float64{{Name: "threads", Value: "1"}: 1.2, {Name: "eval", Value: "mobility"}: 2, {Name: "hash", Value: "64MiB"}: 3} {
		r, err := compare(t, text, base.Name, base.Value)
		assert.NilError(t, err)
		assert.Assert(t, len(r.Rows) == 1 && math.Abs(r.Rows[0].NodesRatio-want) < 1e-9 && (r.Rows[0].SpeedUp != nil) == (base.Name == "threads"), "%v: %+v", base, r.Rows)
	}
}

func TestTablesOfNearlyOneSizeAreTwoSides(t *testing.T) {
	r, err := compare(t, sweep("hash=1MiB", 10, 10)+sweep("hash=1025KiB", 20, 20), "hash", "1024KiB")
	assert.NilError(t, err)
	assert.Equal(t, r.Rows[0].Name, "Search/game=konane/hash=1025KiB/set=a")
}

func TestAProgramIsSetBesideTheSearchOfTheSameName(t *testing.T) {
	run := func(s results.Settings) string {
		return results.Lines(results.Note{Run: &results.Run{Format: 1, Settings: s}})
	}
	text := run(results.Settings{}) + sweep("algo=minimax", 100, 100) + sweep("algo=alphabeta", 10, 10) +
		run(results.Settings{Exec: "python3 mine.py", Program: "mine.py"}) + sweep("algo=alphabeta", 20, 20)
	r, err := compare(t, text, "program", "plybench")
	assert.NilError(t, err)
	assert.Assert(t, len(r.Rows) == 1 && math.Abs(r.Rows[0].NodesRatio-2) < 1e-9, "%+v", r.Rows)
	r, err = compare(t, text, "program", "mine")
	assert.NilError(t, err)
	assert.Equal(t, len(r.Rows), 2)
}

func TestTimesFromTwoMachinesAreNeverPaired(t *testing.T) {
	_, err := compare(t, "cpu: A\n"+sweep("algo=pvs", 1, 1)+"cpu: B\n"+sweep("algo=mtdf", 1, 1), "algo", "pvs")
	assert.ErrorContains(t, err, "no series differs")
}

func TestMoreThreadsHaveASpeedUpAndAnOverhead(t *testing.T) {
	const line = "BenchmarkSearch/algo=pvs%s/depth=4 1 %d ns/op %d nodes/op\n"
	r, err := compare(t, fmt.Sprintf(line, "", 800, 100)+fmt.Sprintf(line, "/threads=4", 250, 130), "threads", "1")
	assert.NilError(t, err)
	assert.Equal(t, fmt.Sprintf("%.3f %.3f", *r.Rows[0].SpeedUp, *r.Rows[0].Overhead), "3.200 0.300")
}
