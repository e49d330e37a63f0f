package study

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func TestARunAddsOnlyWhatItsFileLacks(t *testing.T) {
	board, err := catalog.Setup{Size: "6"}.Open()
	assert.NilError(t, err)
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	config := Strength{Boards: []catalog.State{board}, Games: 10, Seed: 1, Time: time.Millisecond, Deepest: referenceDepth}

	// The file already has all that goes by the clock but one cost, so the rest is quick and repeats exactly.
	const cost = "Evaluate/game=konane/size=6x6/eval=mobility"
	earlier := results.Preamble(results.Settings{}, "")
	first, err := programs.ReadPlayer("first:name=a b/c")
	assert.NilError(t, err)
	config.Players = []runner.Spec{first}
	players, err := config.playerJobs(t.Context(), meter)
	assert.NilError(t, err)
	for _, j := range append(players, config.jobs(meter)...) {
		if j.name != cost && !strings.Contains(j.name, "/cutoff=1/") && !strings.Contains(j.name, "/cutoff=4/") {
			earlier += results.ResultLine(j.name+results.Suffix(), 1, []bench.Metric{{Value: 1, Unit: bench.UnitTime}})
		}
	}
	file, _, err := resultfile.OpenJournal(filepath.Join(t.TempDir(), results.FileName))
	assert.NilError(t, err)
	defer file.Close()
	assert.NilError(t, file.Append(earlier))
	set, err := file.Read()
	assert.NilError(t, err)
	assert.NilError(t, config.Run(t.Context(), file, set, meter))
	set, err = file.Read()
	assert.NilError(t, err)

	var out strings.Builder
	for _, b := range set.Benchmarks {
		fmt.Fprintf(&out, "%s: %d samples", b.Name, len(b.Values(bench.UnitTime)))
		for _, unit := range b.Units()[1:] {
			fmt.Fprintf(&out, ", %.0f %s", b.Median(unit), unit)
		}
		out.WriteString("\n")
		wins, losses := b.Median(results.UnitWins), b.Median(results.UnitLosses)
		if strings.Contains(b.Name, "eval=mobility/cutoff=4/") {
			assert.Assert(t, wins == 5 && losses == 5, "a player scores %g to %g against itself", wins, losses)
		}
		if strings.Contains(b.Name, "eval=material/cutoff=1/") {
			assert.Assert(t, wins < losses && b.Median(results.UnitElo) < 0, "the weakest player scores %g to %g", wins, losses)
		}
	}
	golden.Assert(t, out.String(), "run.golden")
}
