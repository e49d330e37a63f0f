package report

import (
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// What a table of costs has room for.
const (
	mostSideBySide = 3
	mostDepths     = 14
)

// costs gives the cost of each depth on the first of the featured boards, and what pruning saved.
func (s Source) costs() []block {
	lead, found := lo.First(s.Featured())
	if !found {
		return nil
	}
	var depths []int
	for _, line := range principal(lead, mostSideBySide) {
		for _, d := range shownDepths(line) {
			depths = append(depths, d.Depth)
		}
	}
	depths = slices.Compact(slices.Sorted(slices.Values(depths)))
	var rows []costRow
	for _, depth := range depths[max(len(depths)-mostDepths, 0):] {
		rows = append(rows, costRow{lead, depth})
	}
	if rows == nil {
		return nil
	}
	pictures := func(kinds ...chart.Kind) block {
		return s.figures(func(f *chart.Figure) bool { return f.Board == lead.Label && slices.Contains(kinds, f.Kind) })
	}
	return []block{
		{Text: startWords(lead) + s.savingWords(lead)}, s.costTable(rows), {Note: s.costKey(lead)}, pictures(chart.Time), pictures(chart.Nodes, chart.Peak),
	}
}

// startWords says which position a board's searches are of.
func startWords(b cutoffs.Board) string {
	switch start, known := cutoffs.StartOf(b.Lines[0].Series); {
	case !known || start.Setup().Position != "":
		return "These searches are on " + b.Label + "."
	case start.Setup().Moves != "":
		return "Each search on " + b.Label + " is from the position after " + start.Setup().Moves + "."
	}
	return "Each search is from the initial state of " + b.Label + ", which is seldom the hardest position of a game."
}

// costRow is one depth on one board.
type costRow struct {
	board cutoffs.Board
	depth int
}

// sideBySide returns the searches of a board that a table compares. The one that prunes nothing is first.
func (s Source) sideBySide(b cutoffs.Board) []cutoffs.Line {
	lines, pruning := principal(b, mostSideBySide), s.pruning[b.Label]
	if len(pruning.Pruned) > 0 {
		lines = slices.Concat([]cutoffs.Line{pruning.Full}, lines, pruning.Pruned[:1])
	}
	return lo.UniqBy(lines, func(l cutoffs.Line) string { return l.Label })
}

// costTable has a group of columns for each search. With three, it has no room for both counts of nodes.
func (s Source) costTable(rows []costRow) block {
	boards := lo.UniqBy(rows, func(r costRow) string { return r.board.Label })
	// The largest board is last, and tells best which searches prune.
	searches := s.sideBySide(boards[len(boards)-1].board)
	t := document.NewTable(">"+s.DepthKey, "size")
	for _, line := range searches {
		t.AddGroup(line.Label, ">nodes", ">expanded", ">time", ">peak nodes", ">saved")
	}
	for _, row := range rows {
		first := row.board.Lines[0]
		cells := []string{lo.Ternary(slices.ContainsFunc(row.board.Lines, cutoffs.Line.TakesDepth), strconv.Itoa(row.depth), ""), lo.Ternary(len(boards) > 1, first.Key("size"), "")}
		here := slices.Concat(row.board.Lines, s.sideBySide(row.board))
		for _, search := range searches {
			var nodes, expanded, time, peak, saved string
			if line, found := lo.Find(here, func(l cutoffs.Line) bool { return l.Label == search.Label }); found {
				nodes, expanded, time, peak = costsAt(line, row.depth)
				if share, known := s.pruning[row.board.Label].Saved(line, row.depth); known {
					saved = savedPercent(share)
				}
			}
			if len(searches) >= mostSideBySide && has(search, bench.UnitExpanded) {
				nodes = ""
			}
			cells = append(cells, nodes, expanded, time, peak, saved)
		}
		t.Add(cells...)
	}
	return tableBlock(t)
}

// has reports whether any depth of a line was measured in a unit.
func has(line cutoffs.Line, unit string) bool {
	return slices.ContainsFunc(line.Points, func(p results.Point) bool { return len(p.Values(unit)) > 0 })
}

// costsAt writes what was measured at a depth or, if that is the cutoff, what is forecast.
func costsAt(line cutoffs.Line, depth int) (nodes, expanded, time, peak string) {
	p, measured := line.WorkAt(depth)
	if measured {
		depth = p.Depth
	}
	if d, known := line.Forecast.At(depth); known && (measured || depth == line.Answer().Depth) {
		nodes, time = summary.NodesOf(d), summary.TimeOf(d)
	}
	if measured {
		nodes = reading(line, depth, bench.UnitNodes, count)
	}
	return nodes, reading(line, depth, bench.UnitExpanded, count), time, reading(line, depth, bench.UnitPeak, count)
}

// count writes every digit for as long as a column has room, so that a student can check them.
func count(x float64) string {
	if x < 1e7 {
		return human.Count(x)
	}
	return human.Figure(x)
}

// costKey explains the columns of a board, and why any are missing.
func (s Source) costKey(b cutoffs.Board) string {
	lines := lo.Filter(s.sideBySide(b), func(l cutoffs.Line, _ int) bool { return len(l.Points) > 0 })
	if !slices.ContainsFunc(lines, func(l cutoffs.Line) bool { return has(l, bench.UnitNodes) }) {
		return "There are only times, as no count of nodes could be seen."
	}
	key := "Nodes are the positions visited, expanded nodes are those whose successors were searched, and peak nodes are the most stored at once."
	if !lo.EveryBy(lines, func(l cutoffs.Line) bool { return has(l, bench.UnitExpanded) && has(l, bench.UnitPeak) }) {
		key += " A count that could not be seen is left out."
	}
	return key + savedKey(s.pruning[b.Label])
}
