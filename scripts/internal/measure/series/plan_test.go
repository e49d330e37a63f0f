package series

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// commandOf opens a program that is never run, or ours if there is no text.
func commandOf(t *testing.T, text string) *programs.Program {
	t.Helper()
	if text == "" {
		return new(programs.Host).Catalog()
	}
	theirs, err := new(programs.Host).Open(t.Context(), runner.Spec{Kind: command.Kind, Program: text})
	assert.NilError(t, err)
	return theirs
}

func labels(t *testing.T, p catalog.Plan, theirs *programs.Program) (all []string) {
	t.Helper()
	entries, err := Plan{Plan: p}.Entries(t.Context(), theirs)
	assert.NilError(t, err)
	for _, e := range entries {
		all = append(all, e.Label())
	}
	return all
}

func TestTheSeriesOfTheDefaultStudy(t *testing.T) {
	golden.Assert(t, strings.Join(labels(t, catalog.Plan{Study: true}, commandOf(t, "")), "\n")+"\n", "study.golden")
}

func TestASeriesIsListedOnceAndOnlyAProgramMayHaveNamesOfItsOwn(t *testing.T) {
	assert.DeepEqual(t, labels(t, catalog.Plan{Sizes: []string{"8", "8x8"}, Algos: []string{"pvs"}, Evals: []string{"mobility", "tuned"}}, commandOf(t, "")),
		[]string{"konane 8x8 pvs", "konane 8x8 pvs eval=tuned"})
	theirs := commandOf(t, "go {depth}")
	assert.DeepEqual(t, labels(t, catalog.Plan{}, theirs), []string{"konane 8x8 exec"})
	assert.DeepEqual(t, labels(t, catalog.Plan{Games: []string{"chess", "connect4"}}, theirs), []string{"connect4 7x6 exec", "chess exec"})
	named := catalog.Plan{Algos: []string{"My AB"}, Evals: []string{"own"}}
	assert.DeepEqual(t, labels(t, named, theirs), []string{"konane 8x8 My_AB eval=own"})
	_, err := Plan{Plan: named}.Entries(t.Context(), commandOf(t, ""))
	assert.ErrorContains(t, err, `unknown algorithm "My AB"`)
}

func TestASeriesOfASweepCanBeRunAgainButAProgramMustBeNamed(t *testing.T) {
	entries, err := Plan{Plan: catalog.Plan{Start: catalog.Setup{Moves: "d5 e5"}, Algos: []string{"pvs"}, Threads: []int{2}}}.Entries(t.Context(), commandOf(t, ""))
	assert.NilError(t, err)
	entry := entries[0]
	recorded := func(before string, theirs *programs.Program) (Entry, error) {
		set, err := resultfile.Read(strings.NewReader(before+"Benchmark"+results.NameAt(entry.Name, 1)+" 1 5 ns/op\n"), "f")
		assert.NilError(t, err)
		series, err := set.Series(results.DepthKey)
		assert.NilError(t, err)
		return Recorded(series[0], []*programs.Program{theirs})
	}
	again, err := recorded(results.Preamble(results.Settings{Plan: "p"}, "")+results.Lines(entry.Note()), commandOf(t, ""))
	assert.NilError(t, err)
	assert.DeepEqual(t, again.Spec, entry.Spec)
	ofProgram := results.Preamble(results.Settings{Plan: "p", Exec: "go {depth}"}, "") + results.Lines(entry.Note())
	_, err = recorded(ofProgram, commandOf(t, ""))
	assert.ErrorContains(t, err, "never run from a results file")
	_, err = recorded(ofProgram, commandOf(t, "go run {depth}"))
	assert.ErrorContains(t, err, "was not measured with go run")
	_, err = recorded(ofProgram, commandOf(t, "go {depth}"))
	assert.NilError(t, err)
	_, err = recorded("", commandOf(t, ""))
	assert.ErrorContains(t, err, "was not measured by a sweep")
}
