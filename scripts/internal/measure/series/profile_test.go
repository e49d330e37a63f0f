package series

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/programs"
)

func ours(t *testing.T, algo string) Entry {
	t.Helper()
	start, err := catalog.Setup{}.Open()
	assert.NilError(t, err)
	return Of(new(programs.Host).Catalog(), start, catalog.Method{Algo: algo})
}

func TestALongSearchIsProfiledInPartAndNamed(t *testing.T) {
	rate := runtime.MemProfileRate
	c, err := ours(t, "minimax").Profile(t.Context(), 30, 20*time.Millisecond)
	assert.NilError(t, err)
	assert.DeepEqual(t, c.CPU.Comments, []string{hotspots.TitleMark + "konane 8x8 minimax, depth 30 (its first 20 ms)"})
	assert.Assert(t, strings.Contains(c.CPU.String(), "cpu/nanoseconds"))
	assert.Equal(t, runtime.MemProfileRate, rate)
}

func TestAllocationsAreThoseOfOneWarmSearch(t *testing.T) {
	objects := func(algo string) (n int64) {
		c, err := ours(t, algo).Profile(t.Context(), 4, 200*time.Millisecond)
		assert.NilError(t, err)
		for _, s := range c.Allocations.Sample {
			n += s.Value[0]
		}
		return n
	}
	assert.Equal(t, objects("minimax"), int64(0))
	found, err := ours(t, "tree").SearchOnce(t.Context(), 4, 0, false)
	assert.NilError(t, err)
	// A tree allocates the children of each node that it expands, and little else.
	n, expanded := objects("tree"), int64(found.Value(bench.UnitExpanded))
	assert.Assert(t, n >= expanded && n < 2*expanded, "%d allocations for %d nodes expanded", n, expanded)
}
