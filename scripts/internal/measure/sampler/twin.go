package sampler

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Estimate implements [Sampler]. It looks for a built-in search that visits the nodes that
// the program does: sampling that one's tree forecasts it far better than a curve can.
func (c *Program) Estimate(ctx context.Context, entry plan.Entry, measured []forecast.Measurement, options estimate.Options) ([]results.Estimate, error) {
	if entry.Set != nil || entry.State == nil {
		return nil, nil
	}
	evaluation, _ := entry.State.Game().FindEvaluation(entry.Method.Eval) // the default, for one of the program's own
	for _, visits := range []search.Visits{search.AlphaBetaTree, search.WholeTree} {
		entry.Method = catalog.Method{Algo: catalog.Textbook(visits), Eval: evaluation.Name}
		if countsAgree(ctx, entry, measured, max(c.ours.Limits.Time, time.Second)) {
			estimates, err := c.ours.Estimate(ctx, entry, measured, options)
			for i := range estimates {
				estimates[i].Seconds = 0 // our pace is not the program's
			}
			return estimates, err
		}
	}
	return nil, nil
}

// EstimateGames implements [Sampler].
func (*Program) EstimateGames(context.Context, plan.Entry, []forecast.Measurement, estimate.Options) (*results.GameCosts, error) {
	return nil, nil
}

// Play implements [Sampler].
func (*Program) Play(context.Context, plan.Entry, int, uint64, int) (*results.PlayedGame, error) {
	return nil, errors.New("a command cannot play games")
}

func countsAgree(ctx context.Context, twin plan.Entry, measured []forecast.Measurement, limit time.Duration) bool {
	// Smaller trees could agree by chance.
	const fewestNodes = 30
	subject, err := twin.State.Subject(twin.Method)
	if err != nil || measured[len(measured)-1].Nodes < fewestNodes {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for _, m := range measured {
		// Many programs leave the root out of their count.
		if ours, err := subject.Search(ctx, m.Depth); err != nil || math.Abs(float64(ours.Nodes)-m.Nodes) > 1 {
			return false
		}
	}
	return true
}
