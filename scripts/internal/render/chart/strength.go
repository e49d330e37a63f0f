package chart

import (
	"fmt"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
)

func strengthFigures(fonts *Fonts, all []cutoffs.EvaluatedBoard) (figures []*Figure) {
	var names []string
	for _, s := range all {
		for _, e := range s.Evaluations {
			names = append(names, e.Name)
		}
	}
	// The looks of the commonest algorithms are taken, so that they keep their meaning.
	palette := newPalette(append(names, commonest...))
	for _, s := range all {
		f := newFigure(fonts, Strength, s.Label, "strength against cutoff", "cutoff", "Elo, with 95% intervals", plainScale)
		for _, e := range s.Evaluations {
			var points []point
			for _, p := range e.Ladder {
				points = append(points, point{x: float64(p.Depth), y: p.Median(results.UnitElo), low: p.Median(results.UnitEloLow), high: p.Median(results.UnitEloHigh)})
			}
			f.add(e.Name, palette[e.Name], points)
		}
		figures = append(figures, f.finish(f.addRule(0, fmt.Sprintf("the opponent: %s at cutoff %s", s.Against, s.Versus))))
	}
	return figures
}
