package report

import (
	"maps"
	"slices"
	"strconv"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// depthTable sets lines side by side, at the deepest of the depths that were measured or are a cutoff.
func depthTable(depthKey string, lines []cutoffs.Line) *document.Table {
	t := document.NewTable(">" + depthKey)
	const columns = 3
	rows := map[int][]string{}
	for i, line := range lines {
		t.AddGroup(line.Label, ">nodes", ">time", ">memory")
		for _, d := range shownDepths(line) {
			if rows[d.Depth] == nil {
				rows[d.Depth] = make([]string, columns*len(lines))
			}
			nodes := summary.NodesOf(d)
			if d.Measured && d.Nodes < 1e6 {
				nodes = reading(line, d, bench.UnitNodes, human.Count)
			}
			copy(rows[d.Depth][columns*i:], []string{nodes, summary.TimeOf(d), reading(line, d, bench.UnitResident, human.Bytes)})
		}
	}
	depths := slices.Sorted(maps.Keys(rows))
	for _, depth := range depths[max(len(depths)-mostDepths, 0):] {
		t.Add(append([]string{strconv.Itoa(depth)}, rows[depth]...)...)
	}
	return t
}

// shownDepths are those that were measured, and the cutoff.
func shownDepths(line cutoffs.Line) []forecast.Depth {
	deepest, _ := line.Deepest()
	return slices.DeleteFunc(slices.Clone(line.Forecast.Depths), func(d forecast.Depth) bool {
		return d.Depth != line.Answer().Depth && (!d.Measured || d.Depth > deepest.Depth)
	})
}
