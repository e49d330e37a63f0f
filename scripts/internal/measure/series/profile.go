package series

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Profile repeats the search for the given time, round the positions of any set. A longer search is profiled in part.
// The program must be one that can be profiled.
func (e Entry) Profile(ctx context.Context, depth int, spend time.Duration) (runner.Profile, error) {
	requests, err := e.profiled(depth)
	if err != nil {
		return runner.Profile{}, err
	}
	found, err := e.Program.Runner.(runner.Profiler).Profile(ctx, requests, spend)
	if err != nil {
		return found, err
	}
	extent := human.Plural(found.Searches, "search")
	if found.Searches == 0 {
		extent = "its first " + human.Seconds(spend.Seconds())
	} else if e.Set != nil {
		extent += " over " + human.Plural(len(requests), "position")
	}
	title := e.Label()
	if e.TakesDepth() {
		title += fmt.Sprintf(", depth %d", depth)
	}
	found.CPU.Comments = []string{fmt.Sprintf("%s%s (%s)", hotspots.TitleMark, title, extent)}
	if p := found.Allocations; p != nil {
		p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool { return s.Value[0] <= 0 || !hotspots.InSearch(s) })
		found.Allocations = p.Compact()
	}
	return found, nil
}

// profiled shuffles the positions of a set, as there may not be time for all and they come in the order of a game.
func (e Entry) profiled(depth int) (requests []runner.Request, err error) {
	if e.Set == nil {
		return []runner.Request{e.Request(depth, 0)}, nil
	}
	const most = 200 // a position that is given as a board has a searcher of its own
	order := rand.New(rand.NewPCG(1, 0)).Perm(len(e.Set.Lines))
	for _, i := range order[:min(len(order), most)] {
		alone, err := e.At(i)
		if err != nil {
			return nil, err
		}
		requests = append(requests, alone.Request(depth, 0))
	}
	return requests, nil
}
