package python

import (
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func TestASearchShorterThanThePeriodIsSampledAndNothingAroundIt(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "", minimax)
	assert.NilError(t, err)
	state, err := catalog.Setup{Game: "konane", Size: "6", Moves: "c4 d4"}.Open()
	assert.NilError(t, err)
	const wanted, searches = 10, 2000 // about one search in ten is seen
	seen := 0
	for i := 0; i < searches && seen < wanted; i++ {
		_, got, err := p.(*player).search(t.Context(), runner.Request{State: state, Setup: state.Setup(), Depth: 3, Limit: time.Minute}, request{Profile: true})
		assert.NilError(t, err)
		for _, stack := range got.stacks {
			assert.Equal(t, stack.Calls[len(stack.Calls)-1].Function, "Mine.getMove")
			seen++
		}
	}
	assert.Assert(t, seen >= wanted, "%d samples of %d searches", seen, searches)
}
