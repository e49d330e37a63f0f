// Package gate is the regression gate. It works on any Go benchmark results.
package gate

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Verdict is what one comparison, or all of them, came to.
type Verdict string

// The verdicts. A whole report is Pass, Regression or Undecided.
const (
	Pass       Verdict = "pass"
	Better     Verdict = "better"
	Regression Verdict = "regression"
	Undecided  Verdict = "undecided"
)

// Report is the comparison of two sets of results.
type Report struct {
	Verdict Verdict `json:"verdict"`
	// Summary gives the verdict in a sentence.
	Summary string `json:"summary"`
	// Threshold is the slowdown that is let through, as a fraction.
	Threshold float64  `json:"threshold"`
	Rows      []Row    `json:"rows"`
	Vanished  []string `json:"vanished"`
	Added     []string `json:"added"`
	Notes     []string `json:"notes"`
}

// Row is one metric of one benchmark.
type Row struct {
	Name string  `json:"name"`
	Unit string  `json:"unit"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
	// P is for times only. It is corrected for the number of benchmarks.
	P       *float64 `json:"p,omitempty"`
	Verdict Verdict  `json:"verdict"`
	Reason  string   `json:"reason,omitempty"`
}

// Compare judges after against before.
func Compare(before, after *results.Set, threshold float64) *Report {
	r := &Report{Threshold: threshold, Rows: []Row{}, Notes: []string{}}
	var pairs []pair
	pairs, r.Vanished, r.Added = match(before.Benchmarks, after.Benchmarks)
	var timed []pair
	for _, p := range pairs {
		for _, unit := range p.before.Units() {
			switch {
			case len(p.after.Values(unit)) == 0:
				r.note("%s is no longer reported by some benchmarks", unit)
			case unit == bench.UnitTime && r.sameCPU(p):
				timed = append(timed, p)
			case unit == bench.UnitTime:
			case unit == bench.UnitAllocs || slices.Contains(results.CountUnits, unit) || before.Units[unit].Exact || after.Units[unit].Exact:
				r.compareExactly(p, unit, before.Units[unit].Better == "higher" || after.Units[unit].Better == "higher")
			}
		}
	}
	times, testable := compareTimes(timed, threshold)
	r.Rows = append(times, r.Rows...)

	r.Verdict = Undecided
	switch failed := len(r.with(Regression)); {
	case failed > 0:
		r.Verdict, r.Summary = Regression, fmt.Sprintf("%s in %s", prose.Plural(failed, "regression"), prose.Plural(len(pairs), "benchmark"))
	case len(pairs) == 0:
		r.Summary = fmt.Sprintf("%s and %s have no benchmark in common", before.Source(), after.Source())
	case after.Crash != "":
		r.Summary = fmt.Sprintf("the new run failed at %s, so it cannot pass", after.Crash)
	case len(timed) > 0 && testable == 0:
		r.Summary = fmt.Sprintf("too few samples: with %s, no change in time could be significant; take at least %d samples a side",
			prose.Plural(len(timed), "benchmark"), samplesNeeded(len(timed)))
	case len(r.Rows) == 0:
		r.Summary = "nothing could be compared: there are no counts, and no times from the same CPU"
	default:
		r.Verdict, r.Summary = Pass, "no regression in "+prose.Plural(len(pairs), "benchmark")
	}
	if untested := len(timed) - testable; untested > 0 && testable > 0 {
		r.note("%d of the %d times have too few samples to be judged", untested, len(timed))
	}
	return r
}

func (r *Report) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

func (r *Report) with(v Verdict) []Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool { return row.Verdict != v })
}

func (r *Report) sameCPU(p pair) bool {
	a, b := p.before.Machine, p.after.Machine
	if a.CPU != "" && b.CPU != "" && a.CPU != b.CPU || a.Arch != "" && b.Arch != "" && a.Arch != b.Arch {
		r.note("times are not compared, as they come from different CPUs: %s and %s", a, b)
		return false
	}
	if a.CPU != b.CPU {
		r.note("one file does not name its CPU, and is taken to be from the same one")
	}
	return true
}

func (r *Report) compareExactly(p pair, unit string, higherIsBetter bool) {
	if threads, _ := strconv.Atoi(p.key("threads")); threads > 1 {
		r.note("counts from several threads are not exact, and are not compared")
		return
	}
	before, after := p.before.Values(unit), p.after.Values(unit)
	row := Row{Name: p.name(), Unit: unit, Old: results.Median(before), New: results.Median(after), Verdict: Pass}
	lowest, highest := slices.Min(after), slices.Max(after)
	if unit == bench.UnitAllocs { // the runtime adds a stray allocation to a sample now and then
		lowest, highest = row.New, row.New
	}
	more, fewer := highest > slices.Max(before), lowest < slices.Min(before)
	if more {
		row.New = highest
	} else if fewer {
		row.New = lowest
	}
	switch algo, _ := catalog.FindAlgorithm(p.key("algo")); {
	case (more || fewer) && slices.Contains(results.CountUnits, unit) && algo.Visits != search.OwnTree:
		row.Verdict, row.Reason = Regression, "the counts of "+algo.Name+" are fixed by definition"
	case more && unit == bench.UnitAllocs:
		row.Verdict, row.Reason = Regression, "a new allocation"
	case more && !higherIsBetter || fewer && higherIsBetter:
		row.Verdict, row.Reason = Regression, "an exact metric got worse"
	case more || fewer:
		row.Verdict = Better
	}
	r.Rows = append(r.Rows, row)
}
