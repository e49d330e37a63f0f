package probe

import (
	"io"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func probe(t *testing.T, size, algo string, spend time.Duration, memory int64) *results.Series {
	t.Helper()
	entries, err := plan.Entries(catalog.Plan{Sizes: []string{size}, Algos: []string{algo}})
	assert.NilError(t, err)
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	set, err := Run(t.Context(), entries, estimate.Options{Budget: time.Millisecond, Spend: spend}, memory, meter)
	assert.NilError(t, err)
	series, err := set.Series(results.DepthKey)
	assert.NilError(t, err)
	assert.Assert(t, len(series) == 1 && len(set.Warnings) == 0, set.Warnings)
	return series[0]
}

func TestAProbeGivesWhatASweepWouldRecord(t *testing.T) {
	s := probe(t, "4", "minimax", time.Minute, 1<<30)
	assert.Equal(t, s.Name, "Search/game=konane/size=4x4/algo=minimax")
	assert.Equal(t, s.Start.Position, "BWBW/WBWB/BWBW/WBWB b")
	assert.Equal(t, s.Run.Settings.Memory, int64(1<<30))
	assert.DeepEqual(t, s.Stop, results.CompleteAt(15))
	assert.Equal(t, s.Points[7].Median(bench.UnitNodes), 4361.0)
}

func TestATreeStopsAtItsMemoryAndTheRestIsEstimated(t *testing.T) {
	const memory = 64 << 10
	s := probe(t, "4", "tree", time.Second, memory)
	assert.Assert(t, s.Stop == nil, s.Stop)
	assert.Assert(t, len(s.Estimates) > 0)
	for _, p := range s.Points {
		assert.Assert(t, p.Median(bench.UnitNodes) < memory/16, "depth %d cannot have fitted", p.Depth)
	}
}
