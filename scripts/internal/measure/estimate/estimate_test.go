package estimate

import (
	"math"
	"testing"
	"time"

	"github.com/samber/lo"
	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

// entryOf returns a built-in search of Konane.
func entryOf(t *testing.T, size string, method catalog.Method) series.Entry {
	t.Helper()
	start, err := catalog.Setup{Size: size}.Open()
	assert.NilError(t, err)
	return oursAt(start, method)
}

func nodesAt(t *testing.T, entry series.Entry, depth int) float64 {
	t.Helper()
	sample, err := entry.Program.Search(t.Context(), entry.Request(depth, 0))
	assert.NilError(t, err)
	return sample.Nodes()
}

func TestOnlyAFixedTreeIsSampledAndASmallOneExactly(t *testing.T) {
	for algo, sampled := range map[string]bool{"minimax": true, "alphabeta": true, "pvs": false} {
		entry := entryOf(t, "4", catalog.Method{Algo: algo, TableBytes: 1 << 16})
		entry = entry.From(lo.Must(entry.State.PlayAll("a4 b4")))
		measured := []forecast.Measurement{{Depth: 2, Nodes: nodesAt(t, entry, 2), Seconds: []float64{1e-6}}}
		estimates, err := OfPosition(t.Context(), entry, measured, Options{Budget: time.Hour, Spend: time.Minute})
		assert.NilError(t, err)
		assert.Assert(t, (len(estimates) > 8) == sampled, "%s has %d", algo, len(estimates))
		for i, e := range estimates {
			assert.Check(t, e.Nodes == nodesAt(t, entry, e.Depth) && e.Spread == 0 && e.Complete == (i == len(estimates)-1), "%s: %+v", algo, e)
		}
	}
}

func TestASampleCorrectsItsDepthByItsPrecisionAndTheOneBeforeInPart(t *testing.T) {
	expected := []treesize.Estimate{{Depth: 8, Nodes: 100, Spread: 0.1}, {Depth: 9, Nodes: 1000, Spread: 0.2}}
	got := corrected(expected, treesize.Estimate{Depth: 9, Nodes: 4000, Spread: 0.2})
	assert.Assert(t, math.Abs(got[1].Nodes-2000) < 1e-6 && math.Abs(got[1].Spread-math.Hypot(0.2/math.Sqrt2, forecast.Fitted.Skew*0.1)) < 1e-9, got[1])
	assert.Assert(t, got[0].Nodes > 110 && got[0].Nodes < 150 && math.Abs(got[0].Spread-math.Hypot(0.1*math.Sqrt(7.0/8), forecast.Fitted.Skew*0.05)) < 1e-9, got[0])
}
