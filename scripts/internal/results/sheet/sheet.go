// Package sheet reads tables of depth and time, as a spreadsheet, Markdown or a
// program's own printing leaves them. What another tool writes is first made such a table.
//
// Where a cell could be read two ways it gives an error and does not guess.
package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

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

	set *results.Set
	// spellings holds how each name was first written, by its folded form.
	spellings map[string]string
	// counted holds the first count of each search.
	counted map[search]count
	samples int
}

// Read adds the rows of every table in f to set, and returns how many samples they gave.
func (f *File) Read(set *results.Set) (samples int, err error) {
	f.set, f.spellings, f.counted = set, map[string]string{}, map[search]count{}
	tables, err := f.timedTables()
	if err != nil {
		return 0, err
	}
	titleAt := tellingLine(tables)
	for _, t := range tables {
		t.keys = f.Keys
		if titleAt >= 0 {
			t.keys = append(slices.Clip(f.Keys), results.Key{Value: inName(cmp.Or(f.spelling(t.above[titleAt]), "untitled"))})
		}
		if err := t.add(); err != nil {
			return 0, err
		}
	}
	return f.samples, nil
}

// timedTables returns the tables to read. A README has others, which are no fault unless they are all there is.
func (f *File) timedTables() ([]*table, error) {
	var timed, others []*table
	for _, t := range f.tables() {
		if t.isTimed() {
			timed = append(timed, t)
		} else {
			others = append(others, t)
		}
	}
	format, isForeign := f.foreignFormat()
	switch {
	case timed == nil && isForeign:
		t, err := f.foreignTable(format)
		return []*table{t}, err
	case timed == nil:
		return others, nil
	case isForeign:
		f.set.Warn(f.Name, "only its tables were read, and not what looks like %s", format.name)
	}
	for _, t := range others {
		f.warnAt(t.heading, "a table was left out: it has no column of times with a unit")
	}
	return timed, nil
}

// spelling makes one name of those that differ only in case, spacing or the encoding of an accent.
func (f *File) spelling(name string) string {
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	folded := cases.Fold().String(name)
	if _, seen := f.spellings[folded]; !seen {
		f.spellings[folded] = name
	}
	return f.spellings[folded]
}

// caption is the last lines of text above a heading, the nearest first.
type caption [3]string

// tellingLine returns the nearest line in which the captions of tables differ, or -1.
func tellingLine(tables []*table) int {
	for i := range (caption{}) {
		if slices.ContainsFunc(tables, func(t *table) bool { return t.spelling(t.above[i]) != t.spelling(tables[0].above[i]) }) {
			return i
		}
	}
	return -1
}

// table is a heading and the rows under it.
type table struct {
	*File
	above caption
	// corner is the text before the depths, in a table that had them across.
	corner string
	// rowsWereSeries says that the corner is as in "Algorithm", so that each heading is a name.
	rowsWereSeries bool
	format         format
	heading        row
	depthAt        int
	rows           []row
	keys           results.Keys
	layout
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

func (f *File) origin(r row) results.Origin { return results.Origin{File: f.Name, Line: r.line} }

func (f *File) warnAt(r row, format string, args ...any) {
	f.set.Warn(f.origin(r).Where(), format, args...)
}

func (f *File) errorAt(r row, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.origin(r).Where(), fmt.Errorf(format, args...))
}
