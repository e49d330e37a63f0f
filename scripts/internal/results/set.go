// Package results is what a results file holds, which is in the Go benchmark format,
// and how it is written. Package reader reads one, and package journal adds to one.
package results

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Set is the results in one or more files.
type Set struct {
	Files []string
	// Benchmarks are in the order in which they first appear.
	Benchmarks []*Benchmark
	// Units holds what "Unit" lines declare, by unit.
	Units map[string]Unit
	// Runs are the sweeps that wrote to the files, one for each start or resume.
	Runs []Run
	// Warnings name, by file and line, whatever was left out.
	Warnings []string
	// Crash is the first place at which a run failed, or empty.
	Crash string

	index        map[identity]*Benchmark
	notes        []*seriesNotes
	noteIndex    map[identity]*seriesNotes
	moreWarnings int
}

// Unit is what a file declares about a unit.
type Unit struct {
	Exact  bool
	Better string // "higher", "lower" or empty
}

// Machine is where results were measured, as far as their file says.
type Machine = machine.Identity

// Benchmark is all the samples of one name, from one package and one CPU.
type Benchmark struct {
	// Name is without "Benchmark" and without Suffix.
	Name string
	// Suffix is the "-8" that gives GOMAXPROCS, or empty.
	Suffix  string
	Package string
	Machine Machine
	// Where is the file and line of the first sample.
	Where string

	metrics []samples
}

type samples struct {
	unit   string
	values []float64
}

type identity struct{ name, pkg, cpu string }

// ErrNoResults is returned for a file that holds no benchmark result.
var ErrNoResults = errors.New("no benchmark results found")

// Origin is what the lines before a result or a note say of it.
type Origin struct {
	Package string
	Machine Machine
	// Run is the latest note of a run, or nil.
	Run *Run
}

// NewSet returns an empty set.
func NewSet() *Set {
	return &Set{Units: map[string]Unit{}, index: map[identity]*Benchmark{}, noteIndex: map[identity]*seriesNotes{}}
}

// Benchmark returns the samples of a name, which includes any suffix. If they are new,
// their Where is empty.
func (s *Set) Benchmark(name benchfmt.Name, from Origin) *Benchmark {
	id := identity{string(name), from.Package, from.Machine.CPU}
	if b := s.index[id]; b != nil {
		return b
	}
	b := &Benchmark{Name: prose.Printable(id.name), Package: from.Package, Machine: from.Machine}
	if _, parts := name.Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		b.Suffix = string(parts[len(parts)-1])
		b.Name = strings.TrimSuffix(b.Name, b.Suffix)
	}
	s.index[id], s.Benchmarks = b, append(s.Benchmarks, b)
	return b
}

// AddNote adds a note about a series.
func (s *Set) AddNote(n Note, from Origin) {
	id := identity{prose.Printable(n.Series), from.Package, from.Machine.CPU}
	notes := s.noteIndex[id]
	if notes == nil {
		notes = &seriesNotes{name: id.name, pkg: from.Package, machine: from.Machine}
		s.noteIndex[id], s.notes = notes, append(s.notes, notes)
	}
	notes.take(n, from.Run)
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

// Add adds samples in a unit.
func (b *Benchmark) Add(unit string, values ...float64) {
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

// Size returns how many benchmarks s holds, or how many runs or noted series if that is more.
func (s *Set) Size() int { return max(len(s.Benchmarks), len(s.notes), len(s.Runs)) }

// HasSeries reports whether s holds a result or the notes of a series.
func (s *Set) HasSeries() bool { return len(s.Benchmarks)+len(s.notes) > 0 }
