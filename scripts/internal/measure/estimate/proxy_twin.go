package estimate

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

// ofTwin looks for a built-in search that visits the very nodes that the program does, and
// returns its estimates, which are then exact or nearly so.
func (s proxy) ofTwin(ctx context.Context, measured []forecast.Measurement) ([]results.Estimate, error) {
	twins := []catalog.Method{{Algo: catalog.Textbook(search.WholeTree)}}
	for _, e := range s.State.Game().Evaluations {
		twins = append(twins, catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree), Eval: e.Name})
	}
	for _, twin := range twins {
		subject, err := s.State.Subject(twin)
		if err != nil || !countsAgree(ctx, subject, measured) {
			continue
		}
		found, err := sampleTree(ctx, oursAt(s.State, twin), subject, s.Options)
		for i := range found.Estimates {
			found.Estimates[i].Seconds = 0 // our pace is not the program's
		}
		return found.Estimates, err
	}
	return nil, ctx.Err()
}

func countsAgree(ctx context.Context, twin catalog.Subject, measured []forecast.Measurement) bool {
	// Smaller trees could agree by chance.
	const fewestNodes = 30
	last := measured[len(measured)-1]
	if last.Nodes < fewestNodes {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second+time.Duration(2*results.Median(last.Seconds)*float64(time.Second)))
	defer cancel()
	for _, m := range measured {
		// Many programs leave the root out of their count.
		if ours, err := twin.Search(ctx, m.Depth); err != nil || math.Abs(float64(ours.Nodes)-m.Nodes) > 1 {
			return false
		}
	}
	return true
}
