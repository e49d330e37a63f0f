package sampler

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/results"
)

// completeness tells from outside whether a program has reached the end of the
// game: its count has grown and then stopped growing, or no game is that long.
func completeness(ctx context.Context, entry plan.Entry, earlier []forecast.Measurement, depth int, nodes float64, wall time.Duration) *results.Stop {
	if n := len(earlier); n > 0 && nodes > 0 && earlier[n-1].Nodes == nodes && earlier[0].Nodes < nodes {
		return &results.Stop{Reason: results.Complete, Depth: earlier[n-1].Depth, Detail: fmt.Sprintf("depth %d visits the same nodes", depth)}
	}
	if n := len(earlier); entry.State == nil || nodes > 0 && (n == 0 || earlier[n-1].Nodes != nodes) {
		return nil
	}
	const glance = 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, min(glance, wall))
	defer cancel()
	subject, err := entry.State.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
	if err != nil {
		return nil
	}
	if result, err := subject.Search(ctx, depth); err != nil || !result.Complete {
		return nil
	}
	return &results.Stop{Reason: results.Complete, Depth: depth, Detail: "every game has ended by then"}
}
