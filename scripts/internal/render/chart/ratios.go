package chart

import (
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/versus"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Ratios draws each series' nodes and time over those of its base, against depth. Any other
// metric has a figure of its own.
func Ratios(fonts *Fonts, r *versus.Report) (figures []*Figure) {
	for _, rows := range r.Pairs() {
		var nodes, times []point
		others := map[string][]point{}
		for _, row := range rows {
			// Side by side, so that neither's bars hide the other's.
			const apart = 0.06
			depth := float64(row.Depth)
			nodes = append(nodes, point{x: depth - apart, y: row.NodesRatio, low: row.NodesLow, high: row.NodesHigh})
			times = append(times, point{x: depth + apart, y: row.TimeRatio, low: row.TimeLow, high: row.TimeHigh})
			for _, m := range row.Metrics {
				others[m.Unit] = append(others[m.Unit], point{x: depth, y: m.Ratio, low: m.Low, high: m.High})
			}
		}
		draw := func(kind Kind, what string, labels []string, lines ...[]point) {
			f := newFigure(fonts, kind, results.Label(rows[0].Name), what+"over "+r.Base, "depth", "ratio, with 95% intervals", countScale)
			for i, points := range lines {
				f.add(labels[i], looks[2-i], points)
			}
			figures = append(figures, f.finish(f.addRule(1, results.Label(rows[0].BaseName))))
		}
		draw(Ratio, "", []string{"nodes", "time"}, nodes, times)
		for _, name := range slices.Sorted(maps.Keys(others)) {
			u := results.UnitOf(name)
			draw(Ratio+"-"+kindOf(u), u.Label+" ", []string{u.Label}, others[name])
		}
	}
	return lo.Compact(figures)
}
