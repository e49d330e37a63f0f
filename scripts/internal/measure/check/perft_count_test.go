package check

import (
	"context"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
)

// A position can have so many moves that dividing takes long, though each count is over at once.
func TestDividingStopsAtAnInterrupt(t *testing.T) {
	state, err := catalog.Setup{Game: "fanorona"}.Open()
	assert.NilError(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	r, err := Count(ctx, state, 1, 1, true)
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, len(r.Divide), 0)
}
