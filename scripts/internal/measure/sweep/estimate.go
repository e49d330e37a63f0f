package sweep

import (
	"context"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/results"
)

// estimate samples the tree of each series for the depths that were not measured, and then surveys
// whole games of those that are to have a game cutoff.
func (s *sweeper) estimate(ctx context.Context) error {
	for _, t := range s.tracks {
		if !s.wantsEstimates(t) {
			continue
		}
		s.show("sampling the tree of " + t.Label())
		var note results.Note
		var err error
		if t.surveyed = true; t.Set != nil {
			note.Estimates, err = estimate.OfSet(ctx, *t.Entry, s.surveyOfMany(t))
		} else {
			note.Estimates, err = estimate.OfPosition(ctx, *t.Entry, t.positions[0].Measured, s.Survey)
		}
		if err := s.keepEstimate(ctx, t, note, err); err != nil {
			return err
		}
	}
	for _, t := range s.tracks {
		if !s.wantsGames(t) {
			continue
		}
		s.show("sampling whole games of " + t.Label())
		t.gamesSurveyed = true
		costs, err := estimate.OfGames(ctx, *t.Entry, s.surveyOfMany(t))
		if err := s.keepEstimate(ctx, t, results.Note{Game: costs}, err); err != nil {
			return err
		}
	}
	return nil
}

func (s *sweeper) surveyOfMany(t *track) estimate.Options {
	options, longest := s.Survey, s.Survey.Budget
	// A search that holds its tree is held by memory, to about the depths that the sweep has reached.
	if algorithm, _ := catalog.FindAlgorithm(t.Method.Algo); algorithm.HoldsTree {
		longest = min(longest, s.Settings.Limit)
	}
	options.Spend = estimate.DefaultSurveySpend(longest)
	return options
}

// keepEstimate keeps what a program does wrong on other positions from ending the sweep.
func (s *sweeper) keepEstimate(ctx context.Context, t *track, note results.Note, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		s.meter.Say("warning: %s: sampling the tree failed: %v", t.Label(), err)
	case len(note.Estimates) > 0 || note.Game != nil:
		return s.note(t, note)
	}
	return nil
}

func (s *sweeper) wantsEstimates(t *track) bool {
	return s.Survey.Spend > 0 && !t.surveyed && t.works() && (t.stop == nil || t.stop.Reason != results.Complete)
}

func (s *sweeper) wantsGames(t *track) bool {
	return s.Survey.Spend > 0 && t.WholeGame && !t.gamesSurveyed && t.works()
}

// works reports whether the search has not been seen to fail, or to stop before any sample.
func (t *track) works() bool {
	return t.stop == nil || t.stop.Reason != results.Failed && (t.deepest() > 0 || t.Set != nil)
}
