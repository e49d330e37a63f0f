// Package record reads and writes results, which are in the Go benchmark
// format. Every command reads them through [ReadFiles].
package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchmath"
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

	index       map[identity]*Benchmark
	notes       []*seriesNotes
	noteIndex   map[identity]*seriesNotes
	moreWarning int
}

// Unit is what a file declares about a unit.
type Unit struct {
	Exact  bool
	Better string // "higher", "lower" or empty
}

// Machine is where results were measured, as far as their file says.
type Machine struct{ OS, Arch, CPU string }

func (m Machine) String() string {
	name := cmp.Or(m.CPU, "an unnamed CPU")
	if m.OS != "" {
		name += " (" + m.OS + "/" + m.Arch + ")"
	}
	return name
}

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

func (b *Benchmark) add(unit string, values ...float64) {
	i := slices.IndexFunc(b.metrics, func(m samples) bool { return m.unit == unit })
	if i < 0 {
		i, b.metrics = len(b.metrics), append(b.metrics, samples{unit: unit})
	}
	b.metrics[i].values = append(b.metrics[i].values, values...)
}

// Median returns the middle of values, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return sorted[(len(sorted)-1)/2]/2 + sorted[len(sorted)/2]/2
}

// Interval returns bounds on the median of values, as benchstat computes them.
// With too few samples to reach the confidence, it returns their whole range.
func Interval(values []float64, confidence float64) (low, high float64) {
	if len(values) == 0 {
		return 0, 0
	}
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	summary := benchmath.AssumeNothing.Summary(sample, confidence)
	return max(summary.Lo, sample.Values[0]), min(summary.Hi, sample.Values[len(values)-1])
}

// maxWarnings keeps a file that is wrong throughout from flooding the terminal.
const maxWarnings = 25

func (s *Set) warn(where, format string, args ...any) {
	if len(s.Warnings) < maxWarnings {
		s.Warnings = append(s.Warnings, where+": "+fmt.Sprintf(format, args...))
		return
	}
	s.moreWarning++
	s.Warnings = append(s.Warnings[:maxWarnings], fmt.Sprintf("and %d more warnings, the last at %s", s.moreWarning, where))
}

// Source names the files for a message.
func (s *Set) Source() string { return strings.Join(s.Files, ", ") }

// HasSeries reports whether s holds a result or the notes of a series.
func (s *Set) HasSeries() bool { return len(s.Benchmarks)+len(s.notes) > 0 }
