package worker

import (
	"context"
	"runtime/debug"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
)

// Survey asks for estimates: from one position, over a set of Positions, or over whole games.
type Survey struct {
	estimate.Options
	Positions []string
	WholeGame bool
}

func (s *Survey) carryOut(ctx context.Context, spec catalog.Spec) (Reply, error) {
	// A survey builds one tree after another, and the old ones must be collected before they fill the worker's memory.
	if algorithm, _ := catalog.FindAlgorithm(spec.Method.Algo); algorithm.HoldsTree && spec.Method.TreeBytes > 0 {
		debug.SetMemoryLimit(2 * spec.Method.TreeBytes)
	}
	switch {
	case s.WholeGame:
		survey, err := wholegame.OfGames(ctx, spec, s.Options)
		if err != nil {
			return Reply{}, err
		}
		return Reply{Costs: survey.Costs(s.Budget.Seconds(), survey.Fitted())}, nil
	case s.Positions != nil:
		survey, err := wholegame.OfSet(ctx, spec, positions.Of(spec.Setup, s.Positions), s.Options)
		if err != nil {
			return Reply{}, err
		}
		return Reply{Estimates: survey.Estimates(s.Budget.Seconds())}, nil
	}
	findings, err := estimate.Run(ctx, spec, s.Options)
	return Reply{Estimates: findings.Estimates}, err
}
