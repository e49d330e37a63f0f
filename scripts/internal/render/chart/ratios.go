package chart

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/versus"
	"github.com/plybench/plybench/scripts/internal/render/lettering"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Ratios draws each series' nodes and time over those of its base, against depth.
func Ratios(fonts *lettering.Fonts, r *versus.Report) (figures []*Figure) {
	for _, rows := range r.Pairs() {
		subject := results.Label(rows[0].Name)
		f := newFigure(fonts, Ratio, subject, "over "+r.Base, "depth", "ratio, with 95% intervals")
		var nodes, times []point
		for _, row := range rows {
			// Side by side, so that neither's bars hide the other's.
			const apart = 0.06
			nodes = append(nodes, point{x: float64(row.Depth) - apart, y: row.NodesRatio, low: row.NodesLow, high: row.NodesHigh})
			times = append(times, point{x: float64(row.Depth) + apart, y: row.TimeRatio, low: row.TimeLow, high: row.TimeHigh})
		}
		f.add("nodes", looks[2], ratioScale, nodes)
		f.add("time", looks[1], ratioScale, times)
		f.plot.Add(rule(ratioScale.place(1)))
		figures = append(figures, f.finish(ratioScale, false, entry{label: results.Label(rows[0].BaseName), line: ruleStyle}))
	}
	return slices.DeleteFunc(figures, func(f *Figure) bool { return f == nil })
}
