package compare

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/human"
)

// Text returns the report for a terminal.
func (r *Report) Text() string {
	var text strings.Builder
	if t := r.table(); len(t.Rows) > 0 {
		text.WriteString(t.String() + "\n")
	}
	for _, remark := range r.remarks() {
		text.WriteString(remark + "\n")
	}
	return text.String() + r.headline() + "\n"
}

// Markdown returns the report for a job summary or a pull request.
func (r *Report) Markdown() string {
	var text strings.Builder
	text.WriteString("### " + human.EscapeMarkdown(r.headline()) + "\n\n")
	if t := r.table(); len(t.Rows) > 0 {
		text.WriteString(t.Markdown() + "\n")
	}
	for _, remark := range r.remarks() {
		text.WriteString("- " + human.EscapeMarkdown(remark) + "\n")
	}
	return text.String()
}

func (r *Report) headline() string { return strings.ToUpper(string(r.Verdict)) + ": " + r.Summary }

func unchanged(row Row) bool { return row.Unit != metric.Time && row.Verdict == Pass }

// table has every time, and the other metrics that changed.
func (r *Report) table() *human.Table {
	t := human.NewTable("benchmark", "metric", ">old", ">new", ">change", ">p", "verdict")
	for _, row := range r.Rows {
		if unchanged(row) {
			continue
		}
		cells := []string{row.Name, row.Unit, human.Count(row.Old), human.Count(row.New), "+" + human.Count(row.New-row.Old), "", string(row.Verdict)}
		if row.New < row.Old {
			cells[4] = human.Count(row.New - row.Old)
		}
		if row.Unit == metric.Time {
			cells[1], cells[2], cells[3], cells[4] = "time", human.Seconds(row.Old/1e9), human.Seconds(row.New/1e9), ""
			if row.Old > 0 {
				cells[4] = fmt.Sprintf("%+.1f%%", 100*(row.New/row.Old-1))
			}
		}
		if row.P != nil {
			cells[5] = fmt.Sprintf("%.3f", *row.P)
		}
		if row.Verdict == Regression {
			cells[6] = strings.ToUpper(cells[6])
		}
		if row.Reason != "" {
			cells[6] += ": " + row.Reason
		}
		t.Add(cells...)
	}
	return t
}

func (r *Report) remarks() (remarks []string) {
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
