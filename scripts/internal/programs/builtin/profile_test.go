package builtin

import (
	"context"
	"errors"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
)

// slow is a subject whose search takes a second, and then returns err.
type slow struct {
	catalog.Subject
	err error
}

func (s slow) Search(ctx context.Context, _ int) (search.Result, error) {
	select {
	case <-ctx.Done():
		return search.Result{}, ctx.Err()
	case <-time.After(time.Second):
		return search.Result{}, s.err
	}
}

func TestRepeatCountsOnlyWholeSearches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for spend, want := range map[time.Duration]int{500 * time.Millisecond: 0, 3500 * time.Millisecond: 3} {
			runs, err := repeat(t.Context(), []catalog.Subject{slow{}}, 1, spend, math.MaxInt)
			assert.NilError(t, err)
			assert.Equal(t, runs, want)
		}
		_, err := repeat(t.Context(), []catalog.Subject{slow{err: errors.New("broken")}}, 1, time.Minute, math.MaxInt)
		assert.Error(t, err, "broken")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = repeat(ctx, []catalog.Subject{slow{}}, 1, time.Minute, math.MaxInt)
		assert.ErrorIs(t, err, context.Canceled)
	})
}
