package study

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Verdict is what a sweep shows of the program that it measured.
type Verdict struct {
	// Remarks are whole lines, on all that was checked.
	Remarks string
	// Fault describes the first that was found under Check, and is empty if there is none.
	Fault string
	// Doubt is why nothing could be checked or measured, or nil.
	Doubt error
}

// Judge gives the verdict on the program that was just swept.
func (s Sweep) Judge(findings *cutoffs.Findings) (v Verdict) {
	var unsure, failure error
	measured, playChecked := false, false
	for _, line := range s.Own(findings) {
		label := results.Label(line.Name)
		measured = measured || len(line.Points)+len(line.SetPoints) > 0
		if line.Stop != nil && line.Stop.Reason == results.Failed {
			failure = cmp.Or(failure, fmt.Errorf("nothing was measured: %s %s", label, line.Stop))
		}
		if c := line.PlayCheck; c != nil && c.Checked > 0 {
			playChecked = true
			v.Remarks += "\n" + summary.PlayCheck(label, s.withPaths(*c))
			if s.Check && len(c.Faults) > 0 {
				v.Fault = cmp.Or(v.Fault, label+" "+c.Verdict())
			}
		} else if c != nil && s.Check && !s.ComparesFigures() {
			unsure = cmp.Or(unsure, errors.New(label+" "+c.Verdict()))
		}
		if !s.ComparesFigures() {
			continue
		}
		verdict, words := line.CheckVerdict()
		words = label + " " + words
		switch {
		case verdict == results.Faulty && v.Fault == "":
			v.Fault = words
		case verdict == results.Unsure && unsure == nil:
			unsure = errors.New(words)
		default:
			v.Remarks += words + "\n"
		}
	}
	if measured {
		failure = nil
	}
	if playChecked && unsure != nil {
		v.Remarks += unsure.Error() + "\n"
		unsure = nil
	}
	v.Doubt = cmp.Or(unsure, failure)
	return v
}
