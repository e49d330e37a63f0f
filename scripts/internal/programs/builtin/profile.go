package builtin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"runtime/pprof"
	"sync/atomic"
	"time"

	"github.com/google/pprof/profile"
	"github.com/sourcegraph/conc/panics"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// Profile repeats the searches under the CPU profiler, and then runs the first once more to record its allocations.
func (b *builtIn) Profile(ctx context.Context, requests []runner.Request, spend time.Duration) (found runner.Profile, err error) {
	subjects := make([]catalog.Subject, len(requests))
	for i, r := range requests {
		r.Method.TreeBytes = cmp.Or(r.Method.TreeBytes, b.host.Memory)
		if err := b.local.prepare(r); err != nil {
			return found, err
		}
		subjects[i] = b.local.subject
	}
	var data bytes.Buffer
	if err := pprof.StartCPUProfile(&data); err != nil {
		return found, err
	}
	found.Searches, err = repeat(ctx, subjects, requests[0].Depth, spend, math.MaxInt)
	pprof.StopCPUProfile()
	if err == nil {
		found.Allocations, err = allocations(ctx, subjects[0], requests[0].Depth, spend/4)
	}
	if err != nil && !errors.Is(err, errAbandoned) {
		return found, err
	}
	found.CPU, err = profile.Parse(&data)
	return found, err
}

// errAbandoned is a search that is still running, and whose searcher therefore cannot be used again.
var errAbandoned = errors.New("the search did not stop when its time was up")

// repeat returns how many searches ended within spend, up to most. It does not wait for
// one that ignores its deadline, which a user's own may do.
func repeat(ctx context.Context, subjects []catalog.Subject, depth int, spend time.Duration, most int) (int, error) {
	limited, cancel := context.WithTimeout(ctx, spend)
	defer cancel()
	var finished atomic.Int64
	var catcher panics.Catcher
	ended := make(chan error, 1)
	go func() {
		var err error
		catcher.Try(func() {
			for n := 0; n < most && limited.Err() == nil && err == nil; n++ {
				if _, err = subjects[n%len(subjects)].Search(limited, depth); err == nil {
					finished.Add(1)
				}
			}
		})
		ended <- err
	}()
	var err error
	select {
	case err = <-ended:
		catcher.Repanic()
	case <-ctx.Done():
	case <-time.After(spend + slack):
		err = errAbandoned
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return int(finished.Load()), cmp.Or(ctx.Err(), err)
}

func allocations(ctx context.Context, subject catalog.Subject, depth int, spend time.Duration) (*profile.Profile, error) {
	defer func(usual int) { runtime.MemProfileRate = usual }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1 // every allocation, as a search should have none
	before, errBefore := heap()
	_, errSearch := repeat(ctx, []catalog.Subject{subject}, depth, spend, 1)
	after, errAfter := heap()
	if err := errors.Join(errBefore, errSearch, errAfter); err != nil {
		return nil, err
	}
	before.Scale(-1)
	return profile.Merge([]*profile.Profile{after, before})
}

func heap() (*profile.Profile, error) {
	runtime.GC() // the profile is as of the last collection
	var data bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&data, 0); err != nil {
		return nil, err
	}
	return profile.Parse(&data)
}
