package report

import (
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// breakdowns stand in the place of the time of a depth that could not be finished.
var breakdowns = map[results.Reason]string{
	results.OutOfTime: "out of time", results.OutOfMemory: "out of memory", results.Failed: "failed", results.Skipped: "skipped",
}

// limits follows the searches of the featured boards through cutoffs 2, 4, 6 and so on, to what stopped them.
func (s Source) limits() (blocks []block) {
	for _, b := range s.Featured() {
		lines := lo.Filter(principal(b, mostInASentence), func(l cutoffs.Line, _ int) bool { return l.TakesDepth() && summary.Ending(l) != "" })
		if len(lines) == 0 {
			continue
		}
		endings := lo.Map(lines, func(l cutoffs.Line, _ int) string { return l.Label + ": " + summary.Ending(l) + "." })
		blocks = append(blocks, text("On %s, each search was given ever deeper cutoffs, within %s.", b.Label, limitWords(lines)), tableBlock(s.ladder(lines)), block{Items: endings})
	}
	return blocks
}

// limitWords names the limits if all the lines had the same.
func limitWords(lines []cutoffs.Line) string {
	each := lo.Uniq(lo.Map(lines, func(l cutoffs.Line, _ int) string {
		if l.Run == nil || !l.Run.IsSweep() || l.Run.Settings.Memory == 0 {
			return ""
		}
		return "limits of " + human.Seconds(l.Run.Settings.Limit.Seconds()) + " and " + human.Bytes(float64(l.Run.Settings.Memory))
	}))
	if len(each) > 1 || each[0] == "" {
		return "limits on time and memory"
	}
	return each[0]
}

// ladder has a row for each even depth that was run, and for any other at which a search broke down.
func (s Source) ladder(lines []cutoffs.Line) *document.Table {
	t := document.NewTable(">" + s.DepthKey)
	var depths []int
	for _, line := range lines {
		t.AddGroup(line.Label, ">time", ">memory")
		for _, p := range line.Points {
			if p.Depth%2 == 0 {
				depths = append(depths, p.Depth)
			}
		}
		if end := line.Ending(); end != nil && breakdowns[end.Reason] != "" {
			depths = append(depths, end.Depth)
		}
	}
	for _, depth := range slices.Compact(slices.Sorted(slices.Values(depths))) {
		cells := []string{strconv.Itoa(depth)}
		for _, line := range lines {
			time := reading(line, depth, bench.UnitTime, results.UnitOf(bench.UnitTime).Format)
			if end := line.Ending(); time == "" && end != nil && end.Depth == depth {
				time = breakdowns[end.Reason]
			}
			cells = append(cells, time, reading(line, depth, bench.UnitResident, human.Bytes))
		}
		t.Add(cells...)
	}
	return t
}
