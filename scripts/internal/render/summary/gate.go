package summary

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Gate returns the verdict of the gate for a terminal.
func Gate(r *gate.Report) string {
	var text strings.Builder
	if t := changes(r); len(t.Rows) > 0 {
		text.WriteString(t.String() + "\n")
	}
	for _, remark := range gateRemarks(r) {
		text.WriteString(remark + "\n")
	}
	return text.String() + headline(r) + "\n"
}

// GateMarkdown is [Gate] for a job summary or a pull request.
func GateMarkdown(r *gate.Report) string {
	var text strings.Builder
	text.WriteString("### " + table.EscapeMarkdown(headline(r)) + "\n\n")
	if t := changes(r); len(t.Rows) > 0 {
		text.WriteString(t.Markdown() + "\n")
	}
	for _, remark := range gateRemarks(r) {
		text.WriteString("- " + table.EscapeMarkdown(remark) + "\n")
	}
	return text.String()
}

func headline(r *gate.Report) string { return strings.ToUpper(string(r.Verdict)) + ": " + r.Summary }

func unchanged(row gate.Row) bool { return row.Unit != bench.UnitTime && row.Verdict == gate.Pass }

// changes has every time, and the other metrics that changed.
func changes(r *gate.Report) *table.Table {
	t := table.New("benchmark", "metric", ">old", ">new", ">change", ">p", "verdict")
	for _, row := range r.Rows {
		if unchanged(row) {
			continue
		}
		cells := []string{row.Name, row.Unit, units.Count(row.Old), units.Count(row.New), "+" + units.Count(row.New-row.Old), "", string(row.Verdict)}
		if row.New < row.Old {
			cells[4] = units.Count(row.New - row.Old)
		}
		if row.Unit == bench.UnitTime {
			cells[1], cells[2], cells[3], cells[4] = "time", units.Seconds(row.Old/1e9), units.Seconds(row.New/1e9), ""
			if row.Old > 0 {
				cells[4] = fmt.Sprintf("%+.1f%%", 100*(row.New/row.Old-1))
			}
		}
		if row.P != nil {
			cells[5] = fmt.Sprintf("%.3f", *row.P)
		}
		if row.Verdict == gate.Regression {
			cells[6] = strings.ToUpper(cells[6])
		}
		if row.Reason != "" {
			cells[6] += ": " + row.Reason
		}
		t.Add(cells...)
	}
	return t
}

func gateRemarks(r *gate.Report) (remarks []string) {
	same := 0
	for _, row := range r.Rows {
		if unchanged(row) {
			same++
		}
	}
	if same > 0 {
		remarks = append(remarks, fmt.Sprintf("Exact metrics that did not change: %d.", same))
	}
	for _, name := range r.Vanished {
		remarks = append(remarks, "Vanished: "+name)
	}
	for _, name := range r.Added {
		remarks = append(remarks, "Added: "+name)
	}
	for _, note := range r.Notes {
		remarks = append(remarks, "Note: "+note+".")
	}
	return remarks
}
