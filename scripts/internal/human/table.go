package human

import (
	"strings"

	"github.com/rivo/uniseg"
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
}

// NewTable returns an empty table. A title that starts with ">" is aligned right.
func NewTable(titles ...string) *Table {
	t := &Table{}
	for _, title := range titles {
		title, right := strings.CutPrefix(title, ">")
		t.Columns = append(t.Columns, Column{title, right})
	}
	return t
}

// Add adds a row with one cell for each column.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Titles returns the headings.
func (t *Table) Titles() []string {
	titles := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		titles[i] = c.Title
	}
	return titles
}

// String returns the table in aligned columns for a terminal.
func (t *Table) String() string {
	rows := append([][]string{t.Titles()}, t.Rows...)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			gap := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if cells[i] = cell + gap; t.Columns[i].Right {
				cells[i] = gap + cell
			}
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return text.String()
}

// Markdown returns the table in GitHub's Markdown, with every cell as plain text.
func (t *Table) Markdown() string {
	var text strings.Builder
	line := func(cells []string) {
		for _, cell := range cells {
			text.WriteString("| " + EscapeMarkdown(cell) + " ")
		}
		text.WriteString("|\n")
	}
	line(t.Titles())
	for _, c := range t.Columns {
		text.WriteString(map[bool]string{false: "|---", true: "|--:"}[c.Right])
	}
	text.WriteString("|\n")
	for _, row := range t.Rows {
		line(row)
	}
	return text.String()
}

// EscapeMarkdown keeps text from being read as markup.
func EscapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case r == '<':
			escaped.WriteString("&lt;")
		case r == '&':
			escaped.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]|>~#@!$", r):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
