// Package gate is the regression gate. It works on any Go benchmark results.
package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// Verdict is what one comparison, or all of them, came to.
type Verdict string

// The verdicts. A whole report is Pass, Regression or Undecided.
const (
	Pass       Verdict = "pass"
	Better     Verdict = "better"
	Regression Verdict = "regression"
	Undecided  Verdict = "undecided"
	Accepted   Verdict = "accepted"
)

// Options say what is let through.
type Options struct {
	// Threshold is for times and rates, and Tolerance for counts that may change. Both are fractions.
	Threshold, Tolerance float64
	// Accept names changes that are meant, each in words such as "algo=pvs nodes/op".
	Accept []string
}

// Report is the comparison of two sets of results.
type Report struct {
	Verdict Verdict `json:"verdict"`
	// Summary gives the verdict in a sentence.
	Summary   string  `json:"summary"`
	Threshold float64 `json:"threshold"`
	Tolerance float64 `json:"tolerance"`
	// Packages are those of all the benchmarks, in either set.
	Packages []string `json:"packages"`
	Rows     []Row    `json:"rows"`
	Vanished []string `json:"vanished"`
	Added    []string `json:"added"`
	Notes    []string `json:"notes"`
}

// Row is one metric of one benchmark, or the depth that one series reached.
type Row struct {
	Name    string `json:"name"`
	Package string `json:"package,omitempty"`
	// Program is set where the new file holds several.
	Program string  `json:"program,omitempty"`
	Unit    string  `json:"unit"`
	Old     float64 `json:"old"`
	New     float64 `json:"new"`
	// Noisy says that the samples are measurements, where Old and New are otherwise exact.
	Noisy bool `json:"noisy,omitempty"`
	// P is two-sided, and for this row alone. Noise is the change, as a fraction, that chance
	// could bring about among so many rows. Both are for noisy rows with samples enough.
	P       *float64 `json:"p,omitempty"`
	Noise   *float64 `json:"noise,omitempty"`
	Verdict Verdict  `json:"verdict"`
	Reason  string   `json:"reason,omitempty"`

	// glaring says that an undecided row looks too bad for the whole to pass.
	glaring bool
}

// comparison is a report in the making.
type comparison struct {
	*Report
	before, after run
	accept        []string
	used          map[string]bool // by accepted change, whether it named anything

	pairs []pair
	// lost are the old benchmarks with no partner, and gone those of them that nothing accounts for.
	lost, gone, added []*results.Benchmark
	rows              []*Row
	noisy             []noisy
	unseen            int // pairs that have no row
}

// Compare judges after against before.
func Compare(before, after *results.Set, options Options) *Report {
	c := &comparison{
		Report: &Report{Threshold: options.Threshold, Tolerance: options.Tolerance, Rows: []Row{}, Notes: []string{}},
		before: newRun(before), after: newRun(after), accept: options.Accept, used: map[string]bool{},
	}
	c.Packages = packagesOf(slices.Concat(c.before.benchmarks, c.after.benchmarks))
	c.pairs, c.lost, c.added = match(c.before.benchmarks, c.after.benchmarks)
	if c.before.superseded || c.after.superseded {
		c.note("where a file holds several versions of a program, only the last is compared")
	}
	for _, p := range c.pairs {
		c.comparePair(p)
	}
	judgeNoisy(c.noisy)
	vanished := c.compareStops(slices.Clone(c.lost))
	c.Vanished, c.Added, c.gone = c.labels(vanished), c.labels(c.added), c.unaccounted(vanished)

	for _, row := range c.rows {
		if (row.Verdict == Regression || row.glaring) && c.accepts(row) {
			row.Verdict = Accepted
		}
	}
	for _, change := range c.accept {
		if !c.used[change] {
			c.note("--accept %q names nothing that got worse or vanished", change)
		}
	}
	for _, noisy := range []bool{true, false} {
		for _, row := range c.rows {
			if row.Noisy == noisy {
				c.Rows = append(c.Rows, *row)
			}
		}
	}
	c.Verdict, c.Summary = c.verdict()
	return c.Report
}

func (c *comparison) comparePair(p pair) {
	first := len(c.rows)
	p = c.onSharedPositions(p)
	rows := len(c.rows)
	for _, unit := range p.before.Units() {
		c.compareMetric(p, unit)
	}
	if len(c.rows) == rows {
		c.unseen++
	}
	if run := p.after.Run; run != nil && c.after.severalPrograms {
		for _, row := range c.rows[first:] {
			row.Program = cmp.Or(run.Label, p.after.Program.Label())
		}
	}
	if p.before.Name == p.after.Name && p.before.Suffix != p.after.Suffix {
		c.note("names that differ only in their -N are taken to be one benchmark on other numbers of cores")
	}
	if p.before.Run == nil && samples(p.after) < samples(p.before) { // a sweep chooses how many to take
		c.note("some benchmarks have fewer samples than before")
	}
}

// unaccounted leaves out of vanished those that are accepted, and those that the old file
// has from several machines or programs, of which one did find a partner.
func (c *comparison) unaccounted(vanished []*results.Benchmark) []*results.Benchmark {
	paired := map[likeness]bool{}
	for _, p := range c.pairs {
		paired[likeness{name: wholeName(p.before), pkg: p.before.Package}] = true
	}
	return slices.DeleteFunc(vanished, func(b *results.Benchmark) bool {
		return c.accepts(&Row{Name: wholeName(b), Package: b.Package}) || paired[likeness{name: wholeName(b), pkg: b.Package}]
	})
}

func packagesOf(benchmarks []*results.Benchmark) []string {
	packages := []string{}
	for _, b := range benchmarks {
		if b.Package != "" {
			packages = append(packages, b.Package)
		}
	}
	slices.Sort(packages)
	return slices.Compact(packages)
}

// label names a benchmark, with its package if there are several.
func (c *comparison) label(pkg, name string) string {
	if len(c.Packages) > 1 && pkg != "" {
		return name + " in " + pkg
	}
	return name
}

func (c *comparison) labels(benchmarks []*results.Benchmark) []string {
	labels := []string{}
	for _, b := range benchmarks {
		labels = append(labels, c.label(b.Package, wholeName(b)))
	}
	return labels
}

// maxNotes keeps a file of many machines from flooding the report.
const maxNotes = 50

func (c *comparison) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(c.Notes) < maxNotes && !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}
