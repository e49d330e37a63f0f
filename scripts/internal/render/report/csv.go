package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/document"
)

// CSV has a row for every depth, measured or predicted.
func (s Source) CSV() []byte {
	t := document.NewTable("series", "game", "size", "algo", "cpu", ">depth", ">measured", ">samples", ">seconds", ">low", ">high",
		">nodes", ">expanded", ">peak_nodes", ">peak_rss_bytes", ">cutoff", "stop", ">stop_depth", "commits", ">over_seconds",
		"cutoff_kind", "cutoff_basis", ">one_position_cutoff")
	others := cutoffs.OtherUnits(s.Lines())
	for _, u := range others { // marked, so that no unit is taken for one of the columns above
		t.AddGroup("", ">metric/"+u.Name)
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	seconds := func(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }
	depthOf := func(c cutoffs.Cutoff) string { return lo.Ternary(c.Known(), strconv.Itoa(c.Depth), "") }
	for _, line := range s.Lines() {
		var stop, stopDepth string
		if end := line.Stop; end != nil { // the sweep's, whatever trials came after it
			stop, stopDepth = string(end.Reason), strconv.Itoa(end.Depth)
		}
		answer := line.Answer()
		for _, d := range line.Forecast.Depths {
			nodes := reading(line, d.Depth, bench.UnitNodes, number)
			if d.Nodes > 0 {
				nodes = number(d.Nodes)
			}
			cells := []string{
				line.Name, line.Key("game"), line.Key("size"), line.Key("algo"), line.Machine.CPU,
				strconv.Itoa(d.Depth), strconv.FormatBool(d.Measured), strconv.Itoa(d.Samples), seconds(d.Seconds), seconds(d.Low), seconds(d.High),
				nodes, reading(line, d.Depth, bench.UnitExpanded, number), reading(line, d.Depth, bench.UnitPeak, number), reading(line, d.Depth, bench.UnitResident, number), depthOf(answer), stop, stopDepth,
				commitsAt(line, d.Depth), lo.Ternary(d.Over > 0, seconds(d.Over), ""), string(answer.Kind), string(answer.Basis), depthOf(line.OnePosition()),
			}
			for _, u := range others {
				cells = append(cells, reading(line, d.Depth, u.Name, number))
			}
			t.Add(cells...)
		}
	}
	return t.CSV()
}

// commitsAt names the commits that the samples of a depth came from.
func commitsAt(line cutoffs.Line, depth int) string {
	if p, measured := line.At(depth); measured {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(p.Commits))), " ")
	}
	return ""
}
