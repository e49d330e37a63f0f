package sheet

import (
	"slices"
	"strings"
)

// tables finds the tables that have a depth, among whatever text stands round them.
func (f *File) tables() (tables []*table) {
	var current *table
	var above caption
	captioned := false // above belongs to a table, and to any that follows it with no text between
	for at := 0; at < len(f.Lines); {
		if isRule(f.Lines[at]) {
			if strings.HasPrefix(f.Lines[at], "```") && current != nil && current.rows != nil {
				current = nil
			}
			at++
			continue
		}
		var r row
		next := at + 1
		if current != nil {
			r, next = current.rowAt(at)
		}
		isRow := r.hasDepth || current != nil && current.takeDepthFromAbove(&r)
		var t *table
		var body int
		if !isRow {
			t, body = f.tableAt(at)
		}
		switch {
		case t != nil:
			t.above, captioned, current, next = above, true, t, body
			tables = append(tables, t)
			if t.rows != nil { // it has its depths across, and is whole
				current = nil
			}
		case isRow, current != nil && current.mayHoldFigures(r) && !current.startsAnother(r):
			current.rows = append(current.rows, r)
		case current != nil && current.startsAnother(r):
			f.warnAt(r, "a table was left out: it has no column of depths")
			current = nil
		default:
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
	for _, format := range formats {
		if t, end := f.acrossAt(at, format); t != nil {
			return t, end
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

// takeDepthFromAbove gives r the depth of the last row, if the two share a merged cell: that
// is empty in r, and they differ in a name.
func (t *table) takeDepthFromAbove(r *row) bool {
	isSummary := func(cell string) bool { return totalLabel.MatchString(cell) || averaged.MatchString(cell) }
	if len(t.rows) == 0 || r.at(t.depthAt) != "" || !t.mayHoldFigures(*r) || slices.ContainsFunc(r.cells, isSummary) {
		return false
	}
	above := t.rows[len(t.rows)-1]
	for i, cell := range r.cells {
		namesASeries := isName(cell) && isName(above.at(i)) || cell != "" && keyOf(wordsOf(t.heading.at(i))) != ""
		if above.hasDepth && namesASeries && cell != above.at(i) {
			r.depth, r.hasDepth = above.depth, true
		}
	}
	return r.hasDepth
}

// startsAnother reports whether r is the heading of some other table, whose rows must not be taken for those of t.
func (t *table) startsAnother(r row) bool {
	if len(r.cells) < 2 || r.line < 2 || r.line >= len(t.Lines) {
		return false
	}
	before, after := t.Lines[r.line-2], t.Lines[r.line]
	if t.format.separator == '|' && !strings.Contains(before, "|") && strings.Contains(after, "|") && isRule(after) {
		return true
	}
	namesAFigure := func(cell string) bool {
		return timeWords.MatchString(wordsOf(cell)) || countWords.MatchString(wordsOf(cell))
	}
	next, _ := t.firstRowFrom(r.line)
	return (next.hasDepth || t.depthAt < 0) && !slices.ContainsFunc(r.cells, startsWithNumber.MatchString) && slices.ContainsFunc(r.cells[1:], namesAFigure)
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
