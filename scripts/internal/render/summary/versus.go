package summary

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/scripts/internal/analyse/versus"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Versus returns a table for each series against its base, with the positions at either end.
func Versus(r *versus.Report) string {
	var parts []string
	for _, rows := range r.Pairs() {
		deepest := rows[len(rows)-1]
		text := fmt.Sprintf("%s against %s\n%s", results.Label(deepest.Name), results.Label(deepest.BaseName), ratios(rows))
		if t := otherMetrics(rows); len(t.Rows) > 0 {
			text += "\n" + t.String()
		}
		if len(deepest.Gains) > 0 {
			text += fmt.Sprintf("\nThe best and the worst for it, at depth %d\n%s", deepest.Depth, extremes(deepest))
		}
		parts = append(parts, text)
	}
	for _, name := range r.Unpaired {
		parts = append(parts, fmt.Sprintf("%s has nothing with %s to be set beside.\n", results.Label(name), r.Base))
	}
	key := "Ratios are geometric means, with 95% intervals. Under 1 is cheaper than the base.\n"
	if slices.ContainsFunc(r.Rows, func(row versus.Row) bool { return row.Turns == 1 }) {
		key += "Where the sides did not take turns, a time's interval allows for a machine that changed speed twofold. To narrow it, sweep both in one command, with several samples.\n"
	}
	return strings.Join(append(parts, key), "\n")
}

func times(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.*f×", max(0, min(2-int(math.Floor(math.Log10(ratio*1.005))), 6)), ratio)
}

func span(low, high float64) string {
	if low == high {
		return ""
	}
	return strings.TrimSuffix(times(low), "×") + " to " + strings.TrimSuffix(times(high), "×")
}

func ratios(rows []versus.Row) *document.Table {
	t := document.NewTable(">depth", ">positions", ">nodes", ">interval", ">time", ">interval", "verdict", "left out")
	if rows[0].SpeedUp != nil {
		t = document.NewTable(">depth", ">positions", ">search overhead", ">interval", ">speed-up", ">interval", "verdict", "left out")
	}
	for _, row := range rows {
		cells := []string{times(row.NodesRatio), span(row.NodesLow, row.NodesHigh), times(row.TimeRatio), span(row.TimeLow, row.TimeHigh)}
		if row.SpeedUp != nil {
			cells[2], cells[3] = times(*row.SpeedUp), span(1/row.TimeHigh, 1/row.TimeLow)
		}
		if row.Overhead != nil {
			cells[0], cells[1] = fmt.Sprintf("%+.0f%%", 100**row.Overhead), fmt.Sprintf("%+.0f%% to %+.0f%%", 100*row.NodesLow-100, 100*row.NodesHigh-100)
		}
		t.Add(slices.Concat([]string{strconv.Itoa(row.Depth), strconv.Itoa(row.Positions)}, cells, []string{row.Verdict, leftOut(row)})...)
	}
	return t
}

func otherMetrics(rows []versus.Row) *document.Table {
	t := document.NewTable("metric", ">depth", ">base", ">this", ">ratio", ">interval", "verdict")
	for _, row := range rows {
		for _, m := range row.Metrics {
			u, verdict := results.UnitOf(m.Unit), m.Verdict
			if m.NoRatio > 0 {
				verdict += "; no ratio on " + human.Plural(m.NoRatio, "position") + " at zero or less"
			}
			t.Add(u.Label, strconv.Itoa(row.Depth), u.Format(m.BaseValue), u.Format(m.Value), times(m.Ratio), span(m.Low, m.High), verdict)
		}
	}
	slices.SortStableFunc(t.Rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	return t
}

func leftOut(row versus.Row) string {
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(row.LeftOut)) {
		counts = append(counts, fmt.Sprintf("%d (%s)", row.LeftOut[reason], human.Printable(string(reason))))
	}
	return cmp.Or(strings.Join(counts, ", "), "none")
}

func extremes(row versus.Row) *document.Table {
	t := document.NewTable(">number", ">nodes", ">time", "position")
	worst := slices.Clone(row.Losses)
	slices.Reverse(worst)
	for _, p := range slices.Concat(row.Gains, worst) {
		t.Add(strconv.Itoa(p.Number), times(p.NodesRatio), times(p.TimeRatio), p.Text)
	}
	return t
}
