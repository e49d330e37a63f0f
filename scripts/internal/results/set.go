// Package results is what a results file holds, which is in the Go benchmark format,
// and how it is written. Package reader reads one, and package journal adds to one.
package results

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Set is the results in one or more files.
type Set struct {
	Files []string
	// Benchmarks are in the order in which they first appear.
	Benchmarks []*Benchmark
	// Units holds what "Unit" lines declare, by unit.
	Units map[string]Declaration
	// Runs are the sweeps that wrote to the files, one for each start or resume.
	Runs []Run
	// Tournaments has one for each start or resume, and Bouts are their games.
	Tournaments []Tournament
	Bouts       []Bout
	// Warnings name, by file and line, whatever was left out.
	Warnings []string
	// Crash is the first place at which a run failed, or empty.
	Crash string
	// Unfinished is the first place at which results stop with no PASS to say that they
	// are whole, or empty. The run was cut short, or its output was filtered.
	Unfinished string

	index        map[identity]*Benchmark
	positions    map[string][]string // of each set, by its ID
	notes        []seriesNote
	moreWarnings int
	lines        int // of results
	// writers are the runs that are adding to the file, and writing is the last that did.
	writers []*Writer
	writing *Writer
}

// Machine is where results were measured, as far as their file says.
type Machine = machine.Identity

// Benchmark is all the samples of one name, from one program, package and machine.
type Benchmark struct {
	// Name is without "Benchmark" and without Suffix.
	Name string
	// Suffix is the "-8" that gives GOMAXPROCS, or empty.
	Suffix  string
	Package string
	Machine Machine
	Program Program
	// Commits are those that the samples came from, in order, where the files say.
	Commits []string
	// OnPositions holds the samples of a benchmark over a set. Its Values are then their means.
	OnPositions []PositionSample
	// Where is the file and line of the first sample.
	Where string
	// Run is the note of the run that took the first sample, or nil if plybench did not.
	Run *Run
	// Iterations is the fewest that any sample was averaged over.
	Iterations int

	metrics []samples
	order   []int // of each of its lines, among all the results read
}

type samples struct {
	unit   string
	values []float64
}

// ErrNoResults is returned for a file that holds no benchmark result.
var ErrNoResults = errors.New("no benchmark results found")

// NewSet returns an empty set.
func NewSet() *Set {
	return &Set{Units: map[string]Declaration{}, index: map[identity]*Benchmark{}, positions: map[string][]string{}}
}

// AddSample adds the metrics of one result line, whose name includes any suffix. It returns
// the benchmark that they went to, whose Where is empty if it is new.
func (s *Set) AddSample(name benchfmt.Name, metrics []bench.Metric, from Origin) *Benchmark {
	id := identity{string(name), from.Package, from.Machine, from.program()}
	b := s.index[id]
	if b == nil {
		b = &Benchmark{Name: prose.Printable(id.name), Package: id.pkg, Machine: id.machine, Program: id.program, Run: from.Run}
		if _, parts := name.Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
			b.Suffix = string(parts[len(parts)-1])
			b.Name = strings.TrimSuffix(b.Name, b.Suffix)
		}
		s.index[id], s.Benchmarks = b, append(s.Benchmarks, b)
	}
	s.lines++
	b.order = append(b.order, s.lines)
	if !b.addOnPosition(metrics) {
		for _, m := range metrics {
			b.add(m.Unit, m.Value)
		}
	}
	if id.program.Commit != "" && len(b.Commits) == 0 {
		b.Commits = append(b.Commits, id.program.Commit)
	}
	return b
}

// Finish works out what takes all the samples. A reader calls it once it has read its files.
func (s *Set) Finish() {
	s.joinCommits()
	for _, b := range s.Benchmarks {
		if len(b.OnPositions) > 0 {
			b.averageOverPositions()
		}
	}
}

// AddNote adds a note about a series.
func (s *Set) AddNote(n Note, from Origin) {
	s.notes = append(s.notes, seriesNote{identity{prose.Printable(n.Series), from.Package, from.Machine, from.program()}, n, from.Run})
}

// Units lists the units that b was measured in.
func (b *Benchmark) Units() []string {
	units := make([]string, len(b.metrics))
	for i, m := range b.metrics {
		units[i] = m.unit
	}
	return units
}

// Values returns the samples in unit, in the order read. b owns them.
func (b *Benchmark) Values(unit string) []float64 {
	for _, m := range b.metrics {
		if m.unit == unit {
			return m.values
		}
	}
	return nil
}

// Median returns the middle sample in unit, or 0 if there is none.
func (b *Benchmark) Median(unit string) float64 { return Median(b.Values(unit)) }

func (b *Benchmark) firstValue(unit string) float64 {
	if values := b.Values(unit); len(values) > 0 {
		return values[0]
	}
	return 0
}

// pool adds the samples of other to b.
func (b *Benchmark) pool(other *Benchmark) {
	for _, m := range other.metrics {
		b.add(m.unit, m.values...)
	}
	b.Commits = append(b.Commits, other.Commits...)
	b.Iterations = min(b.Iterations, other.Iterations)
	b.OnPositions = append(b.OnPositions, other.OnPositions...)
	b.order = append(b.order, other.order...)
}

func (b *Benchmark) add(unit string, values ...float64) {
	i := slices.IndexFunc(b.metrics, func(m samples) bool { return m.unit == unit })
	if i < 0 {
		i, b.metrics = len(b.metrics), append(b.metrics, samples{unit: unit})
	}
	b.metrics[i].values = append(b.metrics[i].values, values...)
}

// maxWarnings keeps a file that is wrong throughout from flooding the terminal.
const maxWarnings = 25

// Warn notes something that was left out, and where.
func (s *Set) Warn(where, format string, args ...any) {
	if len(s.Warnings) < maxWarnings {
		s.Warnings = append(s.Warnings, where+": "+fmt.Sprintf(format, args...))
		return
	}
	s.moreWarnings++
	s.Warnings = append(s.Warnings[:maxWarnings], fmt.Sprintf("and %d more warnings, the last at %s", s.moreWarnings, where))
}

// Source names the files for a message.
func (s *Set) Source() string { return strings.Join(s.Files, ", ") }

// Size returns how many benchmarks s holds, or how many runs or notes if that is more.
func (s *Set) Size() int { return max(len(s.Benchmarks), len(s.notes), len(s.Runs)) }

// HasSeries reports whether s holds a result or the notes of a series.
func (s *Set) HasSeries() bool { return len(s.Benchmarks)+len(s.notes) > 0 }
