package bench

import (
	"slices"
	"strings"
)

// The units of a search's result line.
const (
	UnitTime     = "ns/op"
	UnitNodes    = "nodes/op"
	UnitExpanded = "expanded/op"
	UnitPeak     = "peak-nodes"
	UnitTable    = "table-bytes"
	UnitBytes    = "B/op"
	UnitAllocs   = "allocs/op"
	// UnitValue is the value that the search returned. It is no cost: it may be zero or
	// negative, and neither more nor less of it is better.
	UnitValue = "root-value"
	// UnitResident is the peak resident memory of the process.
	UnitResident = "peak-rss-bytes"
	// UnitWall is the time that the system saw, beside a program's own.
	UnitWall = "wall-ns/op"
)

// known has a row for each unit that plybench knows. A new row is all that a new metric
// needs, to be written, summed, compared, drawn and judged.
var known = []Unit{
	{Name: UnitTime, Label: "time", Scale: Nanoseconds, Better: Lower, Routine: true},
	{Name: UnitNodes, Label: "nodes", Scale: Count, Better: Lower, Exact: true, Routine: true, of: func(s Sample) float64 { return float64(s.Nodes) }},
	{Name: UnitExpanded, Label: "expanded", Scale: Count, Better: Lower, Exact: true, Routine: true, of: func(s Sample) float64 { return float64(s.Expanded) }},
	{Name: UnitPeak, Label: "peak nodes", Scale: Count, Better: Lower, Exact: true, Routine: true, of: func(s Sample) float64 { return float64(s.PeakNodes) }},
	{Name: UnitTable, Label: "table", Scale: Bytes, Better: Lower, Exact: true, Highest: true, Routine: true, of: func(s Sample) float64 { return float64(s.TableBytes) }},
	{Name: UnitValue, Label: "value", Exact: true, Routine: true, of: func(s Sample) float64 { return float64(s.Value) }},
	{Name: UnitAllocs, Label: "allocations", Scale: Count, Better: Lower, Routine: true},
	{Name: UnitBytes, Label: "allocated", Scale: Bytes, Better: Lower, Routine: true, Incidental: true},
	{Name: UnitResident, Label: "memory", Scale: Bytes, Better: Lower, Highest: true, Routine: true, Incidental: true},
	{Name: UnitWall, Label: "wall time", Scale: Nanoseconds, Better: Lower, Routine: true, Incidental: true},
}

// Unit says what the figures in one unit mean.
type Unit struct {
	// Name is as it stands in a result line, and Label is for people.
	Name, Label string
	Scale       Scale
	// Better is empty if neither way is.
	Better Direction
	// Exact says that every run on one thread gives the same figure.
	Exact bool
	// Highest says that the figure of a set of positions is the highest of theirs, and not their mean.
	Highest bool
	// Routine says that tables and figures have a place for it already, or leave it out
	// on purpose. Any other unit is given columns and figures of its own.
	Routine bool
	// Incidental says that it owes much to the runtime or the system, so the gate judges it
	// only where a file declares it.
	Incidental bool

	// of reads it from a search, unless package testing or a sweep is what measures it.
	of func(Sample) float64
}

// Scale is what a figure is a number of, and so how it is written.
type Scale int

// The scales. Only a plain number can be negative.
const (
	Plain Scale = iota
	Count
	Bytes
	Nanoseconds
)

// Direction is the way in which a figure gets better, as a "Unit" line spells it.
type Direction string

// The directions.
const (
	Lower  Direction = "lower"
	Higher Direction = "higher"
)

// LookupUnit returns what is known of a unit. Any other is a plain number, labelled with its name.
func LookupUnit(name string) Unit {
	if i := slices.IndexFunc(known, func(u Unit) bool { return u.Name == name }); i >= 0 {
		return known[i]
	}
	return Unit{Name: name, Label: name}
}

// UnitLines returns the lines that tell benchstat which units have no noise.
func UnitLines() string {
	var lines strings.Builder
	for _, u := range known {
		if u.Exact {
			lines.WriteString("Unit " + u.Name + " assume=exact\n")
		}
	}
	return lines.String()
}

// Metric is one value of a result line. Its Unit has no spaces.
type Metric struct {
	Value float64
	Unit  string
}

// Metrics returns all that "go test" would report for s, with the time first.
func (s Sample) Metrics() []Metric {
	metrics := append([]Metric{{float64(s.Elapsed) / float64(s.Runs), UnitTime}}, s.searchMetrics()...)
	return append(metrics, Metric{float64(s.Bytes), UnitBytes}, Metric{float64(s.Allocs), UnitAllocs})
}

// searchMetrics are those that a search adds to time and allocations.
func (s Sample) searchMetrics() (metrics []Metric) {
	for _, u := range known {
		if u.of != nil && (u.Name != UnitTable || s.TableBytes > 0) {
			metrics = append(metrics, Metric{u.of(s), u.Name})
		}
	}
	return append(metrics, s.Custom...)
}
