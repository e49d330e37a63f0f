package sampler

import (
	"cmp"
	"context"
	"fmt"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/standin"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Estimate implements [Sampler].
func (p *Program) Estimate(ctx context.Context, entry plan.Entry, measured []forecast.Measurement, options estimate.Options) (estimates []results.Estimate, err error) {
	s := standin.Search{Entry: entry, Theirs: p.theirs, Options: options}
	switch {
	case entry.State == nil || !p.theirs.TakesDepth(entry.Method.Algo):
	case entry.Set != nil:
		estimates, err = s.OfSet(ctx)
	default:
		estimates, err = s.OfPosition(ctx, measured)
	}
	return estimates, noEstimate(ctx, err)
}

// EstimateGames implements [Sampler].
func (p *Program) EstimateGames(ctx context.Context, entry plan.Entry, options estimate.Options) (*results.GameCosts, error) {
	if !p.theirs.TakesDepth(entry.Method.Algo) {
		return nil, nil
	}
	costs, err := standin.Search{Entry: entry, Theirs: p.theirs, Options: options}.OfGames(ctx)
	return costs, noEstimate(ctx, err)
}

// noEstimate keeps what a program does wrong on other positions from ending its sweep.
func noEstimate(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	return cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrNoEstimate, err))
}

// Play implements [Sampler].
func (p *Program) Play(ctx context.Context, entry plan.Entry, depth int, seed uint64, number int) (*results.PlayedGame, error) {
	g, err := standin.Search{Entry: entry, Theirs: p.theirs}.Play(ctx, wholegame.Opening(entry.State, seed, number), depth, p.ours.Limits.Time)
	return g.Note(depth), err
}
