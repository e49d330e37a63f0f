package chart

import (
	"path"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Timelines draws each benchmark's time over a history, and any other metric that steps. Each step has a ring, and its commit in the legend.
func Timelines(fonts *Fonts, h *gate.History) (figures []*Figure) {
	severalPackages := len(lo.UniqBy(h.Timelines, func(t *gate.Timeline) string { return t.Package })) > 1
	for _, t := range h.Timelines {
		u, subject := results.UnitOf(t.Unit), results.Label(t.Name)
		if severalPackages {
			subject = path.Base(t.Package) + " " + subject
		}
		var all []point
		var steps []gate.TimelinePoint
		for _, p := range t.Points {
			if all = append(all, point{x: float64(p.At), y: p.Value, low: p.Value}); p.Step {
				steps = append(steps, p)
			}
		}
		if steps == nil && t.Unit != bench.UnitTime {
			continue
		}
		f := newFigure(fonts, Kind(Slug("history "+u.Label)), subject, u.Label+" by commit", "commits since "+h.Commits[0].Short(), u.Label, scale{label: u.Format})
		f.add("measured", looks[2], all)
		f.plot.Y.Min = min(f.plot.Y.Min, 0) // so that noise looks as small as it is
		for i, p := range steps {
			c := h.Commits[p.At]
			f.add(c.Short()+" "+c.Subject, looks[(3+i)%len(looks)], []point{{x: float64(p.At), y: p.Value, low: p.Value, cutoff: true}})
		}
		figures = append(figures, f.finish())
	}
	return lo.Compact(figures)
}
