package sampler

import (
	"context"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/program"
)

func TestAnInterruptedCheckBlamesNothing(t *testing.T) {
	start, err := catalog.Setup{Game: "konane"}.Open()
	assert.NilError(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	entry := plan.OfTheirs(start, catalog.Method{Algo: "minimax"})
	checked, err := newChecker(time.Minute).check(ctx, entry, 30, map[string]float64{program.Nodes: 1e18})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Assert(t, checked == nil, "%+v", checked)
}
