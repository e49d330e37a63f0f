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
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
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
	// Marks are those of every check of a class.
	Marks []Mark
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
	lines        int32 // of results
	// writers are the runs that are adding to the file, and writing is the last that did.
	writers []*Writer
	writing *Writer
}

// Machine is where results were measured, as far as their file says.
type Machine = machine.Identity

// Limits on what is read. Memory grows only with the samples kept, at sixteen bytes a
// value, so these and the size of a file bound it too.
const (
	MaxBenchmarks = 50_000
	MaxUnits      = 64
	MaxNameBytes  = 1000
)

// ErrNoResults is returned for a file that holds no benchmark result.
var ErrNoResults = errors.New("no benchmark results found")

// NewSet returns an empty set.
func NewSet() *Set {
	return &Set{Units: map[string]Declaration{}, index: map[identity]*Benchmark{}, positions: map[string][]string{}}
}

// AddSample adds the metrics of one result line, whose name includes any suffix. It returns
// the benchmark that they went to.
func (s *Set) AddSample(name benchfmt.Name, metrics []bench.Metric, from Origin) *Benchmark {
	id := from.identity(string(name))
	b := s.index[id]
	if b == nil {
		b = &Benchmark{Name: human.Printable(id.name), Package: id.pkg, Machine: id.machine, Program: id.program, Run: from.Run, Where: from.Where()}
		if _, parts := name.Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
			b.Suffix = string(parts[len(parts)-1])
			b.Name = strings.TrimSuffix(b.Name, b.Suffix)
		}
		if id.program.Commit != "" {
			b.Commits = []string{id.program.Commit}
		}
		s.index[id], s.Benchmarks = b, append(s.Benchmarks, b)
	}
	s.lines++
	line := sample{order: s.lines}
	if at := slices.IndexFunc(metrics, func(m bench.Metric) bool { return m.Unit == UnitPosition }); at >= 0 && strings.Contains(b.Name, "/"+SetKey+"=") {
		b.OverSet, line.position = true, int32(metrics[at].Value)
	}
	for _, m := range metrics {
		if line.value = m.Value; m.Unit != UnitPosition || !b.OverSet {
			b.add(m.Unit, line)
		}
	}
	return b
}

// AddNote keeps a note of any kind.
func (s *Set) AddNote(n Note, from Origin) {
	switch tournament := len(s.Tournaments) - 1; {
	case n.Run != nil:
		s.Runs = append(s.Runs, *n.Run)
	case n.Set != nil:
		s.addSetPart(*n.Set)
	case n.Tournament != nil:
		s.Tournaments = append(s.Tournaments, *n.Tournament)
	case n.Entry != nil && tournament >= 0:
		s.Tournaments[tournament].Entrants = append(s.Tournaments[tournament].Entrants, *n.Entry)
	case n.Bout != nil && tournament >= 0:
		s.Bouts = append(s.Bouts, *n.Bout)
	case n.Mark != nil:
		s.Marks = append(s.Marks, *n.Mark)
	case n.Series != "":
		s.notes = append(s.notes, seriesNote{from.identity(human.Printable(n.Series)), n, from.Run})
	default:
		s.Warn(from.Where(), "a plybench note of an unknown kind was left out")
	}
}

// CheckSize returns an error if s has grown too large by the given line.
func (s *Set) CheckSize(at Origin) error {
	if max(len(s.Benchmarks), len(s.notes), len(s.Runs)) > MaxBenchmarks {
		return fmt.Errorf("%s: more than %d different benchmarks", at.Where(), MaxBenchmarks)
	}
	return nil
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

// HasSeries reports whether s holds a result or the notes of a series.
func (s *Set) HasSeries() bool { return len(s.Benchmarks)+len(s.notes) > 0 }
