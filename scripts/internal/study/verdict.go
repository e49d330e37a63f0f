package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Verdict is what a sweep shows of the program that it measured.
type Verdict struct {
	// Remarks are whole lines, on all that was checked.
	Remarks string
	// Fault describes the first that was found under Check, and is empty if there is none.
	Fault string
	// Doubt is why nothing could be checked, or not all could be measured, or nil.
	Doubt error
}

// Judge gives the verdict on the programs that were just swept.
func (s Sweep) Judge(findings *cutoffs.Findings) (all Verdict) {
	for _, program := range series.ProgramsOf(s.Entries) {
		v := s.judge(program, linesOf(program, findings))
		all = Verdict{all.Remarks + v.Remarks, cmp.Or(all.Fault, v.Fault), cmp.Or(all.Doubt, v.Doubt)}
	}
	return all
}

func (s Sweep) judge(program *programs.Program, lines []cutoffs.Line) (v Verdict) {
	comparesFigures := s.Check && program.Traits().PrintsFigures
	var unsure, failure, gap error
	measured, playChecked := false, false
	for _, line := range lines {
		label := results.Label(line.Name)
		measured = measured || len(line.Points)+len(line.SetPoints) > 0
		if line.Stop != nil && line.Stop.Reason == results.Failed {
			failure = cmp.Or(failure, fmt.Errorf("nothing was measured: %s %s", label, line.Stop))
		}
		if crashes := slices.DeleteFunc(slices.Clone(line.LeftOut), func(stop results.Stop) bool { return !series.Crashed(stop) }); len(crashes) > 0 {
			gap = cmp.Or(gap, fmt.Errorf("%s failed on %s of the set, which its figures leave out; on number %d it %s",
				label, human.Plural(len(crashes), "position"), crashes[0].Position, &crashes[0]))
		}
		if c := line.PlayCheck; c != nil && c.Checked > 0 {
			playChecked = true
			v.Remarks += "\n" + summary.PlayCheck(label, withPaths(*c, program))
			if s.Check && len(c.Faults) > 0 {
				v.Fault = cmp.Or(v.Fault, label+" "+c.Verdict())
			} else if s.Check && c.TooFew && !comparesFigures {
				unsure = cmp.Or(unsure, errors.New(label+" "+c.Verdict()))
			}
		} else if c != nil && s.Check && !comparesFigures {
			unsure = cmp.Or(unsure, errors.New(label+" "+c.Verdict()))
		}
		if !comparesFigures {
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
	v.Doubt = cmp.Or(unsure, failure, gap)
	return v
}
