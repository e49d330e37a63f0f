// Package report writes up a run, as HTML, PDF and CSV. The first two are drawn from
// one model of the content, and every number in it is computed from the results.
package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/plybench/plybench/scripts/internal/atomicfile"
	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/hotspot"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/record"
)

// HTMLFile is the page to open first.
const HTMLFile = "report.html"

// Source is what a report is made from.
type Source struct {
	*outlook.Outlook
	Figures       []*chart.Figure
	Profiles      []*hotspot.Summary
	Title, Author string
}

// document is the content of a report.
type document struct {
	Title, Byline string
	Date          time.Time
	Sections      []section
}

type section struct {
	Title  string
	Blocks []block
}

// block has one of its fields set.
type block struct {
	Heading string
	Text    string
	Warning string
	Note    string // small print
	Items   []string
	Table   *human.Table
	Figures []*chart.Figure
	Flame   *hotspot.Flame
}

func text(format string, args ...any) block { return block{Text: fmt.Sprintf(format, args...)} }

// Write writes the three files into dir.
func Write(dir string, s Source) error {
	d := s.document()
	for _, file := range []struct {
		name   string
		render func() ([]byte, error)
	}{{HTMLFile, d.html}, {"report.pdf", d.pdf}, {"results.csv", s.csv}} {
		data, err := file.render()
		if err == nil {
			err = atomicfile.Write(filepath.Join(dir, file.name), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s Source) document() *document {
	d := &document{Title: cmp.Or(record.Printable(s.Title), "How deep can the search go in "+human.Seconds(s.Budget)+"?"), Byline: record.Printable(s.Author)}
	for _, run := range s.Set.Runs {
		if run.Started.After(d.Date) {
			d.Date = run.Started
		}
	}
	if date := d.Date.Format("2 January 2006"); !d.Date.IsZero() && d.Byline != "" {
		d.Byline += ", " + date
	} else if !d.Date.IsZero() {
		d.Byline = date
	}
	d.Sections = slices.DeleteFunc([]section{
		{"The answer", s.answer()},
		{"Forecasts put to the test", s.trials()},
		{"What pruning bought", s.pruning()},
		{"How cost grows with the board", s.sizes()},
		{"Where the time goes", s.hotSpots()},
		{"What an evaluation is worth", s.strength()},
		{"Where each series stopped", s.stops()},
		{"Machine and method", s.method()},
		{"Every measurement", s.measurements()},
	}, func(s section) bool { return len(s.Blocks) == 0 })
	return d
}

// figures returns a block of the figures that are wanted, or nothing.
func (s Source) figures(wanted func(*chart.Figure) bool) []block {
	found := slices.DeleteFunc(slices.Clone(s.Figures), func(f *chart.Figure) bool { return !wanted(f) })
	if len(found) == 0 {
		return nil
	}
	return []block{{Figures: found}}
}

// table leaves out the columns that are empty throughout.
func table(t *human.Table) block {
	for col := len(t.Columns) - 1; col >= 0; col-- {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[col] != "" }) {
			t.Columns = slices.Delete(t.Columns, col, col+1)
			for i := range t.Rows {
				t.Rows[i] = slices.Delete(t.Rows[i], col, col+1)
			}
		}
	}
	return block{Table: t}
}
