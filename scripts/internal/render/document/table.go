package document

import (
	"regexp"
	"slices"
	"strings"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// Table is rows of text under headings.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Column is one heading of a table.
type Column struct {
	Title string
	Right bool // aligned to the right, as numbers are
	// Group, if set, is a heading above this and the neighbours that share it.
	Group string
}

// Predicted starts every figure that was not measured.
const Predicted = "~"

// IsPredicted reports whether a cell holds a predicted figure.
func IsPredicted(cell string) bool { return strings.HasPrefix(cell, Predicted) }

// NewTable returns an empty table. A title that starts with ">" is aligned right.
func NewTable(titles ...string) *Table {
	t := &Table{}
	t.AddGroup("", titles...)
	return t
}

// AddGroup adds columns under a heading that they share.
func (t *Table) AddGroup(group string, titles ...string) {
	for _, title := range titles {
		title, right := strings.CutPrefix(title, ">")
		t.Columns = append(t.Columns, Column{title, right, group})
	}
}

// Group is a heading over several columns.
type Group struct {
	Title string
	Span  int
}

// Groups returns a row of headings that covers every column, or nil if no column is in a group.
func (t *Table) Groups() (groups []Group) {
	for i, c := range t.Columns {
		if i == 0 || c.Group != t.Columns[i-1].Group {
			groups = append(groups, Group{Title: c.Group})
		}
		groups[len(groups)-1].Span++
	}
	if len(groups) == 1 && groups[0].Title == "" {
		return nil
	}
	return groups
}

// Add adds a row with one cell for each column.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Drop removes a column with its cells.
func (t *Table) Drop(column int) {
	t.Columns = slices.Delete(t.Columns, column, column+1)
	for i := range t.Rows {
		t.Rows[i] = slices.Delete(t.Rows[i], column, column+1)
	}
}

// Titles returns the headings, each with that of its group.
func (t *Table) Titles() []string {
	titles := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		titles[i] = strings.TrimSpace(c.Group + " " + c.Title)
	}
	return titles
}

// String returns the table in aligned columns for a terminal.
func (t *Table) String() string {
	w := t.writer(func(cell string) string { return cell })
	w.SetStyle(pretty.Style{Box: pretty.BoxStyle{PaddingRight: "  "}})
	w.SuppressTrailingSpaces()
	return w.Render() + "\n"
}

// Markdown returns the table in GitHub's Markdown, with every cell as plain text.
func (t *Table) Markdown() string {
	// The library escapes the bars, and nothing else.
	w := t.writer(func(cell string) string { return strings.ReplaceAll(EscapeMarkdown(cell), `\|`, "|") })
	w.Style().Markdown.PadContent = true // pandoc shares out the width of a table as its dashes do
	return w.RenderMarkdown() + "\n"
}

func (t *Table) writer(escape func(string) string) pretty.Writer {
	rowOf := func(cells []string) (row pretty.Row) {
		for _, cell := range cells {
			row = append(row, escape(cell))
		}
		return row
	}
	w := pretty.NewWriter()
	w.AppendHeader(rowOf(t.Titles()))
	for _, cells := range t.Rows {
		w.AppendRow(rowOf(cells))
	}
	var right []pretty.ColumnConfig
	for i, c := range t.Columns {
		if c.Right {
			right = append(right, pretty.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	w.SetColumnConfigs(right)
	return w
}

// markup is each sign that GitHub or pandoc acts on within a line. Some need company: a dash or an
// ellipsis, an emoji's name, a link with no brackets.
var markup = regexp.MustCompile("[\\\\`*_[\\]|>~#@!$^{}]|-{2,}|\\.{3,}|:[\\w/+]|www\\.")

var sign = regexp.MustCompile(`[[:punct:]]`)

// EscapeMarkdown keeps text from being read as markup.
func EscapeMarkdown(plain string) string {
	return markup.ReplaceAllStringFunc(strings.NewReplacer("<", "&lt;", "&", "&amp;").Replace(plain), func(found string) string {
		return sign.ReplaceAllString(found, `\$0`)
	})
}
