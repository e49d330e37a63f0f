package sweep

import (
	"context"
	"errors"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/results"
)

// estimate samples the tree of each series, for the depths that were not measured.
func (s *sweeper) estimate(ctx context.Context) error {
	for _, one := range s.tracks {
		if !s.wantsEstimates(one) {
			continue
		}
		s.show("sampling the tree of " + one.Label())
		one.surveyed = true
		options := s.Survey
		if one.Set != nil {
			options = s.surveyOfMany(one)
		}
		estimates, err := s.sampler.Estimate(ctx, one.Entry, one.Measured, options)
		if err := s.keepEstimate(one, results.Note{Estimates: estimates}, len(estimates) > 0, err); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// estimateGames surveys whole games of the series that are to have a game cutoff.
func (s *sweeper) estimateGames(ctx context.Context) error {
	for _, one := range s.tracks {
		if !s.wantsGames(one) {
			continue
		}
		s.show("sampling whole games of " + one.Label())
		one.gamesSurveyed = true
		costs, err := s.sampler.EstimateGames(ctx, one.Entry, s.surveyOfMany(one))
		if err := s.keepEstimate(one, results.Note{Game: costs}, costs != nil, err); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *sweeper) surveyOfMany(one *track) estimate.Options {
	longest := s.Survey.Budget
	// A search that holds its tree is held by memory, to about the depths that the sweep has reached.
	if algorithm, _ := catalog.FindAlgorithm(one.Method.Algo); algorithm.HoldsTree {
		longest = min(longest, s.Settings.Limit)
	}
	return estimate.Options{Budget: s.Survey.Budget, Spend: wholegame.DefaultSpend(longest)}
}

func (s *sweeper) keepEstimate(one *track, note results.Note, found bool, err error) error {
	if errors.Is(err, sampler.ErrNoEstimate) {
		s.meter.Say("warning: %s: %v", one.Label(), err)
		return nil
	}
	if err != nil || !found {
		return err
	}
	note.Series = one.Name
	return s.write(results.Lines(note))
}

func (s *sweeper) wantsEstimates(one *track) bool {
	return s.Survey.Spend > 0 && !one.surveyed && one.works() && (one.open() || one.Stop.Reason != results.Complete)
}

func (s *sweeper) wantsGames(one *track) bool {
	return s.Survey.Spend > 0 && one.WholeGame && !one.gamesSurveyed && one.works()
}

// works reports whether the search has not been seen to fail, or to stop before any sample.
func (s *track) works() bool {
	return s.open() || s.Stop.Reason != results.Failed && (len(s.Measured) > 0 || s.Set != nil)
}
