package check

import (
	"context"
	"math"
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

func TestAnyLargeValueIsAWinButOnlyForTheRightSide(t *testing.T) {
	start, err := catalog.Setup{Game: "konane", Position: "BW../..../..../.... b"}.Open()
	assert.NilError(t, err)
	entry := series.Of(new(programs.Host).Catalog(), start, catalog.Method{Algo: "minimax", Eval: "mobility"})
	for value, differs := range map[float64]bool{math.Inf(1): false, 1000: false, 999: true, -1000: true, math.Inf(-1): true} {
		printed := runner.Sample{Metrics: []bench.Metric{{Value: value, Unit: bench.UnitValue}}}
		checked, err := NewFigures(time.Minute).Compare(t.Context(), entry.Deepenings()[0], series.Outcome{Cutoff: 2, Sample: printed})
		assert.NilError(t, err)
		assert.Equal(t, checked.Difference != "", differs, "a win that is printed as %v", value)
	}
}
