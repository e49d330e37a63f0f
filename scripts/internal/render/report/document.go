// Package report writes up a run, as HTML, PDF and CSV. The first two are drawn from
// one model of the content, and every number in it is computed from the results.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/flame"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// HTMLFile is the page to open first.
const HTMLFile = "report.html"

// Source is what a report is made from.
type Source struct {
	*cutoffs.Findings
	Figures  []*chart.Figure
	Profiles []*hotspots.Summary
	Cover
}

// Cover is what the user puts at the head of a report.
type Cover struct{ Title, Author string }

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
	Code    string // a board or a command, in letters of one width
	Items   []string
	Table   *table.Table
	Figures []*chart.Figure
	Flame   *flame.Graph
}

func text(format string, args ...any) block { return block{Text: fmt.Sprintf(format, args...)} }

// File is one file of a report.
type File struct {
	Name string
	Data []byte
}

// Files returns the report in each of its forms.
func Files(s Source) ([]File, error) {
	d := s.document()
	page, errPage := d.html()
	pdf, errPDF := d.pdf()
	sheet, errSheet := s.csv()
	return []File{{HTMLFile, page}, {"report.pdf", pdf}, {"results.csv", sheet}}, errors.Join(errPage, errPDF, errSheet)
}

func (s Source) document() *document {
	d := &document{Title: cmp.Or(prose.Printable(s.Title), "How deep can the search go in "+units.Seconds(s.Budget)+"?"), Byline: prose.Printable(s.Author)}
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
		{"Is the search correct?", s.faults()},
		{"Time through a game", s.throughAGame()},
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

// tableBlock leaves out the columns that are empty throughout.
func tableBlock(t *table.Table) block {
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
