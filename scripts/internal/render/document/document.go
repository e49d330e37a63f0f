// Package document sets one model of a text, with its tables and figures, as HTML, PDF and Markdown.
package document

import (
	"time"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

// Document is a whole text. All its strings are plain text, which no form takes for markup.
type Document struct {
	Title, Author string
	Date          time.Time
	Sections      []Section
	// Fonts set the text of the PDF and of the pictures.
	Fonts *chart.Fonts
}

// Section is a run of blocks under a title.
type Section struct {
	Title  string
	Blocks []Block
	// NewPage starts a page with it, in print.
	NewPage bool
}

// Block has one of its fields set.
type Block struct {
	Heading string
	Text    string
	Warning string
	Note    string // small print
	Code    string // a board or a command, in letters of one width
	Items   []string
	Table   *Table
	Figures []*chart.Figure
}

// IsEmpty reports whether b has nothing to show.
func (b Block) IsEmpty() bool {
	return b.Heading+b.Text+b.Warning+b.Note+b.Code == "" && b.Table == nil && len(b.Items)+len(b.Figures) == 0
}

// IsFlame reports whether b is a flame graph, which needs the whole width of a page.
func (b Block) IsFlame() bool { return len(b.Figures) == 1 && b.Figures[0].Kind == chart.Flame }

// Figures returns those of every section, in order.
func (d *Document) Figures() (all []*chart.Figure) {
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			all = append(all, b.Figures...)
		}
	}
	return all
}

// Byline returns those of the author and the date that are known. Each has a line of its own, since
// a name that runs from the right would draw in the day of the month.
func (d *Document) Byline() (lines []string) {
	if d.Author != "" {
		lines = append(lines, d.Author)
	}
	if !d.Date.IsZero() {
		lines = append(lines, d.Date.Format("2 January 2006"))
	}
	return lines
}
