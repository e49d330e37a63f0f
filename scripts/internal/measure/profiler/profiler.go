// Package profiler runs a search under the CPU and allocation profilers.
package profiler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Capture is the profiles of one search.
type Capture struct {
	CPU *profile.Profile
	// Allocations are those of a single search, once warm, or nil if they cannot be seen.
	Allocations *profile.Profile
}

// Take repeats a search for the given time under the CPU profiler, and then runs it
// once more to record its allocations. A longer search is profiled in part. With a set,
// the search goes round its positions.
func Take(ctx context.Context, subject catalog.Subject, set *positions.Set, depth int, spend time.Duration) (c Capture, err error) {
	if err := subject.Prepare(); err != nil {
		return c, err
	}
	subjects, err := over(subject, set)
	if err != nil {
		return c, err
	}
	var data bytes.Buffer
	if err := pprof.StartCPUProfile(&data); err != nil {
		return c, err
	}
	runs, err := repeat(ctx, subjects, depth, spend, false)
	pprof.StopCPUProfile()
	if err != nil {
		return c, err
	}
	c.CPU, err = profile.Parse(&data)
	if err != nil {
		return c, err
	}
	c.CPU.Comments = title(subject.Series(), depth, runs, len(turns(set)), spend)
	c.Allocations, err = allocations(ctx, subjects[0], depth, spend/4)
	return c, err
}

// title returns the comment that says what was profiled. positions is 0 without a set.
func title(series string, depth, runs, positions int, spend time.Duration) []string {
	extent := prose.Plural(runs, "search")
	if positions > 0 {
		extent = fmt.Sprintf("%s over %s", prose.Plural(runs, "search"), prose.Plural(positions, "position"))
	}
	if runs == 0 {
		extent = "its first " + units.Seconds(spend.Seconds())
	}
	return []string{fmt.Sprintf("%s%s, depth %d (%s)", hotspots.TitleMark, results.Label(series), depth, extent)}
}

// turns shuffles the positions of a set, as there may not be time for all and they come in the order of a game.
func turns(set *positions.Set) []int {
	if set == nil {
		return nil
	}
	const most = 200 // a position that is given as a board has a searcher of its own
	order := rand.New(rand.NewPCG(1, 0)).Perm(len(set.Lines))
	return order[:min(len(order), most)]
}

// over prepares the search from the positions of a set.
func over(subject catalog.Subject, set *positions.Set) (subjects []catalog.Subject, err error) {
	if set == nil {
		return []catalog.Subject{subject}, nil
	}
	for _, i := range turns(set) {
		state, err := set.Open(i)
		if err != nil {
			return nil, err
		}
		here, err := subject.At(state)
		if err == nil {
			err = here.Prepare()
		}
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, here)
	}
	return subjects, nil
}

// repeat returns how many searches ended within spend.
func repeat(ctx context.Context, subjects []catalog.Subject, depth int, spend time.Duration, once bool) (runs int, err error) {
	limited, cancel := context.WithTimeout(ctx, spend)
	defer cancel()
	for limited.Err() == nil && (runs == 0 || !once) {
		if _, err := subjects[runs%len(subjects)].Search(limited, depth); errors.Is(err, context.DeadlineExceeded) {
			break
		} else if err != nil {
			return runs, err
		}
		runs++
	}
	return runs, ctx.Err()
}

func allocations(ctx context.Context, subject catalog.Subject, depth int, spend time.Duration) (*profile.Profile, error) {
	defer func(usual int) { runtime.MemProfileRate = usual }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1 // every allocation, as a search should have none
	before, errBefore := heap()
	_, errSearch := repeat(ctx, []catalog.Subject{subject}, depth, spend, true)
	after, errAfter := heap()
	if err := errors.Join(errBefore, errSearch, errAfter); err != nil {
		return nil, err
	}
	before.Scale(-1)
	p, err := profile.Merge([]*profile.Profile{after, before})
	if err != nil {
		return nil, err
	}
	p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool {
		return s.Value[0] <= 0 || !hotspots.InSearch(s)
	})
	return p.Compact(), nil
}

func heap() (*profile.Profile, error) {
	runtime.GC() // the profile is as of the last collection
	var data bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&data, 0); err != nil {
		return nil, err
	}
	return profile.Parse(&data)
}
