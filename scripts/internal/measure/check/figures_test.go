package check

import (
	"context"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func TestAnInterruptedCheckBlamesNothing(t *testing.T) {
	start, err := catalog.Setup{Game: "konane"}.Open()
	assert.NilError(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	entry := series.Of(new(programs.Host).Catalog(), start, catalog.Method{Algo: "minimax"})
	checked, err := NewFigures(time.Minute).Compare(ctx, entry.Deepenings()[0], series.Outcome{Cutoff: 30, Sample: runner.Sample{Metrics: []bench.Metric{{Value: 1e18, Unit: bench.UnitNodes}}}})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Assert(t, checked == nil, "%+v", checked)
}
