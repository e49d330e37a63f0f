package plan

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
)

func labels(t *testing.T, p catalog.Plan) (all []string) {
	t.Helper()
	entries, err := Entries(p)
	assert.NilError(t, err)
	for _, e := range entries {
		all = append(all, e.Label())
	}
	return all
}

func TestTheSeriesOfTheDefaultStudy(t *testing.T) {
	golden.Assert(t, strings.Join(labels(t, catalog.Plan{Study: true}), "\n")+"\n", "study.golden")
}

func TestASeriesIsListedOnceAndOnlyAProgramMayHaveNamesOfItsOwn(t *testing.T) {
	assert.DeepEqual(t, labels(t, catalog.Plan{Sizes: []string{"8", "8x8"}, Algos: []string{"pvs"}, Evals: []string{"mobility", "tuned"}}),
		[]string{"konane 8x8 pvs", "konane 8x8 pvs eval=tuned"})
	assert.DeepEqual(t, labels(t, catalog.Plan{Foreign: true}), []string{"konane 8x8 exec"})
	theirs := catalog.Plan{Algos: []string{"My AB"}, Evals: []string{"own"}, Foreign: true}
	assert.DeepEqual(t, labels(t, theirs), []string{"konane 8x8 My_AB eval=own"})
	theirs.Foreign = false
	_, err := Entries(theirs)
	assert.ErrorContains(t, err, `unknown algorithm "My AB"`)
}

func TestOnlyABuiltInSeriesOfASweepCanBeRunAgain(t *testing.T) {
	entries, err := Entries(catalog.Plan{Start: catalog.Setup{Moves: "d5 e5"}, Algos: []string{"pvs"}, Threads: []int{2}})
	assert.NilError(t, err)
	entry := entries[0]
	recorded := func(before string) (catalog.Spec, error) {
		set, err := reader.Read(strings.NewReader(before+"Benchmark"+results.NameAt(entry.Name, 1)+" 1 5 ns/op\n"), "f")
		assert.NilError(t, err)
		series, err := set.Series(results.DepthKey)
		assert.NilError(t, err)
		return Recorded(series[0])
	}
	spec, err := recorded(results.Preamble(results.Settings{Plan: "p"}, "") + results.Lines(entry.Note()))
	assert.NilError(t, err)
	assert.DeepEqual(t, spec, entry.Spec)

	_, err = recorded(results.Preamble(results.Settings{Plan: "p", Exec: "agent {depth}"}, "") + results.Lines(entry.Note()))
	assert.ErrorContains(t, err, "never run from a results file")
	_, err = recorded("")
	assert.ErrorContains(t, err, "was not measured by a sweep")
}
