package summary

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// History returns the steps under each commit that made some, and the commits that were skipped.
func History(h *gate.History) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s in %s, of which %d were measured.\n", human.Plural(len(h.Steps), "step"), human.Plural(len(h.Commits), "commit"), h.Measured)
	for _, steps := range lo.PartitionBy(h.Steps, func(s gate.Step) string { return fmt.Sprint(s.Hash, len(s.Among)) }) {
		text.WriteString("\n")
		for _, c := range steps[0].Among {
			fmt.Fprintf(&text, "%s %s (skipped), or\n", c.Short(), c.Subject)
		}
		t := document.NewTable("benchmark", "unit", ">before", ">after", ">ratio", "")
		for _, s := range steps {
			u, ratio := results.UnitOf(s.Unit), ""
			if s.Ratio != nil {
				ratio = fmt.Sprintf("%.4g×", *s.Ratio)
			}
			format := lo.Ternary(u.DependsOnMachine(), u.Format, human.Count)
			t.Add(s.Name, s.Unit, format(s.Old), format(s.New), ratio, lo.Ternary(s.Worse, "worse", "better"))
		}
		fmt.Fprintf(&text, "%s %s\n%s", steps[0].Short(), steps[0].Subject, t)
	}
	if len(h.Skipped) > 0 {
		text.WriteString("\nSkipped:\n")
	}
	for _, s := range h.Skipped {
		fmt.Fprintf(&text, "%s %s: %s\n", s.Short(), s.Subject, s.Why)
	}
	return text.String()
}
