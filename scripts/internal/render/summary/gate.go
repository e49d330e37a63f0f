package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/perf/benchunit"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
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
	text.WriteString("### " + document.EscapeMarkdown(headline(r)) + "\n\n")
	if t := changes(r); len(t.Rows) > 0 {
		text.WriteString(t.Markdown() + "\n")
	}
	for _, remark := range gateRemarks(r) {
		text.WriteString("- " + document.EscapeMarkdown(remark) + "\n")
	}
	return text.String()
}

func headline(r *gate.Report) string { return strings.ToUpper(string(r.Verdict)) + ": " + r.Summary }

func unchanged(row gate.Row) bool { return !row.Noisy && row.Verdict == gate.Pass && row.Reason == "" }

// changes has every noisy metric, and the exact ones that changed.
func changes(r *gate.Report) *document.Table {
	t := document.NewTable("package", "benchmark", "metric", ">old", ">new", ">change", ">noise", ">p", "verdict")
	for _, row := range slices.DeleteFunc(slices.Clone(r.Rows), unchanged) {
		if row.Program != "" {
			row.Name += " of " + human.Printable(row.Program)
		}
		t.Add(slices.Concat([]string{row.Package, row.Name}, gateFigures(row), gateChance(row), []string{gateVerdict(row)})...)
	}
	if len(r.Packages) <= 1 {
		t.Drop(0)
	}
	return t
}

// gateFigures returns the metric, its old and new values, and the change.
func gateFigures(row gate.Row) []string {
	if !row.Noisy { // in full, as a change of one counts
		change := inFull(row.New - row.Old)
		if row.New > row.Old {
			change = "+" + change
		}
		return []string{row.Unit, inFull(row.Old), inFull(row.New), change}
	}
	change := ""
	if row.Old != 0 {
		change = fmt.Sprintf("%+.1f%%", 100*(row.New-row.Old)/math.Abs(row.Old))
	}
	if u := results.UnitOf(row.Unit); u.Scale == bench.Nanoseconds {
		return []string{u.Label, u.Format(row.Old), u.Format(row.New), change}
	}
	before, unit := benchunit.Tidy(row.Old, row.Unit)
	after, _ := benchunit.Tidy(row.New, row.Unit)
	scale := benchunit.CommonScale([]float64{before, after}, benchunit.ClassOf(unit))
	return []string{unit, scale.Format(before), scale.Format(after), change}
}

// inFull keeps the figures of a small fraction, which a count would round away.
func inFull(x float64) string {
	if math.Abs(x) < 1 {
		return human.Figure(x)
	}
	return human.Count(x)
}

// gateChance returns the margin of noise, and p.
func gateChance(row gate.Row) []string {
	if row.P == nil {
		return []string{"", ""}
	}
	p := fmt.Sprintf("%.3f", *row.P)
	if *row.P < 0.001 {
		p = fmt.Sprintf("%.0e", *row.P)
	}
	return []string{human.Percent(*row.Noise), p}
}

func gateVerdict(row gate.Row) string {
	verdict := string(row.Verdict)
	if row.Verdict == gate.Regression {
		verdict = strings.ToUpper(verdict)
	}
	if row.Reason != "" {
		verdict += ": " + row.Reason
	}
	return verdict
}

func gateRemarks(r *gate.Report) (remarks []string) {
	if len(r.Packages) == 1 {
		remarks = append(remarks, "Package: "+r.Packages[0])
	}
	if same := lo.CountBy(r.Rows, unchanged); same > 0 {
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
