package results_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

var programs = []results.Settings{
	{Exec: "--engine sf --option Hash=16", Program: "sf", Edit: "e1"},
	{},
	{Exec: "--engine sf --option Hash=64", Program: "sf", Edit: "e1"},
	{Exec: "python3 a.py {depth}", Program: "a.py", Edit: "e1"},
	{Exec: "python3 a.py {depth}", Program: "a.py", Edit: "e2"},
	{Exec: "python3  a.py -O\n{depth}", Program: "a.py", Edit: "e2"},
}

func read(t *testing.T, text string) *results.Set {
	t.Helper()
	set, err := resultfile.Read(strings.NewReader(text), "f")
	assert.Assert(t, text == "" || err == nil && set.Warnings == nil, "%v %q", err, set.Warnings)
	return set
}

// inTurns adds three rounds to text, in which program i of those given takes i+1 times the microseconds.
func inTurns(t *testing.T, text string, microseconds float64, programs ...results.Settings) string {
	t.Helper()
	set := read(t, text)
	var writers []*results.Writer
	for _, settings := range programs {
		writers = append(writers, set.Begin(settings, ""))
	}
	for range 3 {
		for i, w := range writers {
			text += w.Headed(results.ResultLine("Search/depth=4", 1, []bench.Metric{{Value: 1000 * microseconds * float64(i+1), Unit: bench.UnitTime}}))
		}
	}
	return text
}

func TestProgramsThatTakeTurnsAreReadApart(t *testing.T) {
	set := read(t, inTurns(t, inTurns(t, "", 1, programs...), 1, programs...))
	assert.Equal(t, len(set.Runs), 2*len(programs))
	assert.Equal(t, len(set.Benchmarks), len(programs))
	for i, b := range set.Benchmarks {
		assert.Equal(t, b.Program.Command+b.Program.Edit, programs[i].Exec+programs[i].Edit)
		assert.Equal(t, fmt.Sprint(b.Values(bench.UnitTime)), fmt.Sprintf("[%[1]d %[1]d %[1]d %[1]d %[1]d %[1]d]", 1000*(i+1)))
	}
}

func TestBenchstatKeepsProgramsApartAndPairsEachAcrossFiles(t *testing.T) {
	edited := programs[3]
	edited.Edit = "e3"
	args := []string{"tool", "benchstat", "-format", "csv"}
	for _, text := range []string{inTurns(t, "", 1, programs...), inTurns(t, "", 10, programs[2], edited, programs[1])} {
		args = append(args, filepath.Join(t.TempDir(), "bench.txt"))
		assert.NilError(t, os.WriteFile(args[len(args)-1], []byte(text), 0o666))
	}
	output, err := exec.CommandContext(t.Context(), "go", args...).Output()
	assert.NilError(t, err)
	var got []string
	for _, m := range regexp.MustCompile(`(?m)^"?program: ?([^\n"]*)"?\n(?:.*\n)*?Search/depth=4,([^,]*),[^,\n]*,?([^,\n]*)`).FindAllStringSubmatch(string(output), -1) {
		var before, after float64
		_, _ = fmt.Sscan(m[2]+" "+m[3], &before, &after) // one that only the first file has leaves after at 0
		got = append(got, fmt.Sprintf("%s: %.0f %.0f", m[1], 1e6*before, 1e6*after))
	}
	slices.Sort(got)
	assert.DeepEqual(t, got, []string{": 2 30", "a.py (python3 a.py -O {depth}): 6 0", "a.py edit=e2: 5 0", "a.py: 4 20", "sf Hash=16: 1 0", "sf Hash=64: 3 10"})
}

func TestAProgramThatAFileLeftUnlabelledStaysSo(t *testing.T) {
	unlabelled := results.Lines(results.Note{Run: &results.Run{Format: 1, Settings: programs[3]}})
	set := read(t, inTurns(t, unlabelled, 1, programs[3], programs[1]))
	assert.Equal(t, set.Runs[1].Label+","+set.Runs[2].Label, ",plybench")
}
