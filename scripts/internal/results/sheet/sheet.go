// Package sheet reads tables of depth and time, as a spreadsheet, Markdown or a
// program's own printing leaves them.
//
// Where a cell could be read two ways it gives an error and does not guess.
package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/results"
)

// File is the text in which to look for tables.
type File struct {
	// Name is for messages.
	Name  string
	Lines []string
	// DepthKey is the heading of the depths, if not a usual one, and their key in a sample's name.
	DepthKey string
	// Keys go into the name of every series, to keep it apart from those of other files.
	Keys results.Keys
	// Check is called after each new benchmark, and may end the reading.
	Check func(*results.Benchmark) error
}

// Read adds the rows of every table in f to set, and returns how many samples they gave.
func (f *File) Read(set *results.Set) (samples int, err error) {
	tables := f.tables()
	titleAt := tellingLine(tables)
	for _, t := range tables {
		t.keys = f.Keys
		if titleAt >= 0 {
			t.keys = append(slices.Clip(f.Keys), results.Key{Value: inName(cmp.Or(t.above[titleAt], "untitled"))})
		}
		added, err := t.addTo(set)
		if err != nil {
			return samples, err
		}
		samples += added
	}
	return samples, nil
}

// caption is the last lines of text above a heading, the nearest first.
type caption [3]string

// tellingLine returns the nearest line in which the captions of tables differ, or -1.
func tellingLine(tables []*table) int {
	for i := range (caption{}) {
		if slices.ContainsFunc(tables, func(t *table) bool { return t.above[i] != tables[0].above[i] }) {
			return i
		}
	}
	return -1
}

// table is a heading and the rows under it.
type table struct {
	*File
	above   caption
	format  format
	heading row
	depthAt int
	rows    []row
	keys    results.Keys
}

type row struct {
	line     int // from 1
	cells    []string
	depth    int
	hasDepth bool
}

// at takes a row that ends early to end in empty cells.
func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (f *File) where(r row) string { return fmt.Sprintf("%s:%d", f.Name, r.line) }

func (f *File) errorAt(r row, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.where(r), fmt.Errorf(format, args...))
}

func (f *File) tables() (tables []*table) {
	var current *table
	var above caption
	captioned := false // above belongs to a table, and to any that follows it with no text between
	for at := 0; at < len(f.Lines); {
		if isRule(f.Lines[at]) {
			at++
			continue
		}
		var r row
		next := at + 1
		if current != nil {
			r, next = current.rowAt(at)
		}
		if r.hasDepth {
			current.rows = append(current.rows, r)
		} else if t, body := f.tableAt(at); t != nil {
			t.above, captioned, current, next = above, true, t, body
			tables = append(tables, t)
		} else if current != nil && current.mayHoldFigures(r) {
			current.rows = append(current.rows, r)
		} else {
			if captioned {
				above, captioned = caption{}, false
			}
			above = caption{strings.Trim(f.Lines[at], " \t#*=-:,;|\""), above[0], above[1]}
			if current != nil {
				current.rows = append(current.rows, row{line: at + 1}) // a break in the table
			}
		}
		at = next
	}
	return tables
}

// tableAt returns the table whose heading is line at, if there is one, and the line after its heading.
func (f *File) tableAt(at int) (t *table, body int) {
	if !f.mentionsDepth(f.Lines[at]) {
		return nil, 0
	}
	for _, format := range formats {
		cells, body := format.headingAt(f.Lines, at)
		t := &table{File: f, format: format, heading: row{line: at + 1, cells: cells}, depthAt: f.depthColumn(cells)}
		if len(cells) < 2 || t.depthAt < 0 {
			continue
		}
		first, next := t.firstRowFrom(body)
		if t.takeUnits(first) {
			body = next
			first, _ = t.firstRowFrom(body)
		}
		if first.hasDepth && len(first.cells) > 1 && (format.separator != ' ' || t.fits(first)) {
			return t, body
		}
	}
	return nil, 0
}

func (t *table) firstRowFrom(at int) (r row, next int) {
	for at < len(t.Lines) && isRule(t.Lines[at]) {
		at++
	}
	if at == len(t.Lines) {
		return row{}, at
	}
	return t.rowAt(at)
}

func (t *table) rowAt(at int) (r row, next int) {
	cells, next := t.format.rowAt(t.Lines, at, len(t.heading.cells))
	return t.newRow(at+1, cells), next
}

func (t *table) newRow(line int, cells []string) row {
	r := row{line: line, cells: cells}
	r.depth, r.hasDepth = parseDepth(r.at(t.depthAt))
	return r
}

var noUnit = exactly(`\W*(?:pl(?:y|ies)|count|nodes)?\W*`)

// takeUnits adds r to the heading if it holds only units, and reports whether it does.
func (t *table) takeUnits(r row) bool {
	notUnit := func(cell string) bool { return !noUnit.MatchString(cell) && !isUnit(strings.Trim(cell, "()[]")) }
	if len(r.cells) != len(t.heading.cells) || slices.ContainsFunc(r.cells, notUnit) {
		return false
	}
	for i, unit := range r.cells {
		if !noUnit.MatchString(unit) && !slices.Contains(strings.Fields(wordsOf(t.heading.cells[i])), wordsOf(unit)) {
			t.heading.cells[i] += " " + unit
		}
	}
	return true
}

// mayHoldFigures tells a row that lacks a depth from the text round a table.
func (t *table) mayHoldFigures(r row) bool {
	return len(r.cells) > 1 && t.fits(r) && slices.ContainsFunc(r.cells[1:], startsWithNumber.MatchString)
}

// fits reports whether each cell of r has its heading. With only spaces between
// cells, one that is missing would move the rest.
func (t *table) fits(r row) bool {
	width := len(t.heading.cells)
	if t.format.separator == ' ' {
		return len(r.cells) == width
	}
	return len(r.cells) <= width || strings.Join(r.cells[width:], "") == ""
}
