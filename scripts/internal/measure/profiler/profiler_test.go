package profiler

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
)

func subjectOf(t *testing.T, algo string) catalog.Subject {
	t.Helper()
	subject, _, err := catalog.Spec{Method: catalog.Method{Algo: algo}}.Open()
	assert.NilError(t, err)
	return subject
}

func TestALongSearchIsProfiledInPartAndNamed(t *testing.T) {
	rate := runtime.MemProfileRate
	c, err := Take(t.Context(), subjectOf(t, "minimax"), nil, 30, 20*time.Millisecond)
	assert.NilError(t, err)
	assert.DeepEqual(t, c.CPU.Comments, []string{hotspots.TitleMark + "konane 8x8 minimax, depth 30 (its first 20 ms)"})
	assert.Assert(t, strings.Contains(c.CPU.String(), "cpu/nanoseconds"))
	assert.Equal(t, runtime.MemProfileRate, rate)
}

func TestAllocationsAreThoseOfOneWarmSearch(t *testing.T) {
	objects := func(algo string) (n int64) {
		subject := subjectOf(t, algo)
		_, err := subject.Search(t.Context(), 4)
		assert.NilError(t, err)
		p, err := allocations(t.Context(), subject, 4, time.Minute)
		assert.NilError(t, err)
		for _, s := range p.Sample {
			n += s.Value[0]
		}
		return n
	}
	assert.Equal(t, objects("minimax"), int64(0))
	r, err := subjectOf(t, "tree").Search(t.Context(), 4)
	assert.NilError(t, err)
	// A tree allocates the children of each node that it expands, and little else.
	n, expanded := objects("tree"), int64(r.Expanded)
	assert.Assert(t, n >= expanded && n < 2*expanded, "%d allocations for %d nodes expanded", n, expanded)
}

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
			runs, err := repeat(t.Context(), []catalog.Subject{slow{}}, 1, spend, false)
			assert.NilError(t, err)
			assert.Equal(t, runs, want)
		}
		_, err := repeat(t.Context(), []catalog.Subject{slow{err: errors.New("broken")}}, 1, time.Minute, false)
		assert.Error(t, err, "broken")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = repeat(ctx, []catalog.Subject{slow{}}, 1, time.Minute, false)
		assert.ErrorIs(t, err, context.Canceled)
	})
}
