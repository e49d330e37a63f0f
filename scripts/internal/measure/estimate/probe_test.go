package estimate

import (
	"context"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func probe(t *testing.T, size, algo string, spend time.Duration, memory int64) *results.Series {
	t.Helper()
	lines, err := Probe(t.Context(), entryOf(t, size, catalog.Method{Algo: algo, TreeBytes: memory}), Options{Budget: time.Millisecond, Spend: spend}, nil)
	assert.NilError(t, err)
	set, err := resultfile.Read(strings.NewReader(lines), "the probe")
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
	assert.DeepEqual(t, s.Stop, results.CompleteAt(15))
	assert.Equal(t, s.Points[7].Median(bench.UnitNodes), 4361.0)
}

func TestATreeStopsAtItsMemoryAndTheRestIsEstimated(t *testing.T) {
	const memory = 64 << 10
	s := probe(t, "4", "tree", time.Second, memory)
	assert.Assert(t, s.Stop.Reason == results.OutOfMemory, s.Stop)
	assert.Assert(t, len(s.Estimates) > 0)
	for _, p := range s.Points {
		assert.Assert(t, p.Median(bench.UnitNodes) < memory/16, "depth %d cannot have fitted", p.Depth)
	}
}

func TestAProbeCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Probe(ctx, entryOf(t, "8", catalog.Method{Algo: "minimax"}), Options{Budget: time.Hour, Spend: time.Minute}, nil)
	assert.ErrorIs(t, err, context.Canceled)
}
