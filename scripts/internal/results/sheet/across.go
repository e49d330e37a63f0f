package sheet

import (
	"cmp"
	"slices"
	"strings"
)

// acrossAt is [File.tableAt] for a table whose depths run along its heading. It returns the
// table turned, with a column for each of its rows, and the line after its end.
func (f *File) acrossAt(at int, form format) (t *table, end int) {
	headings, end := form.headingAt(f.Lines, at)
	var depthsAt []int
	for i, heading := range headings {
		if _, ok := parseDepth(spread.ReplaceAllString(heading, "")); ok {
			depthsAt = append(depthsAt, i)
		}
	}
	if len(depthsAt) < 2 || len(headings) > maxColumns {
		return nil, 0
	}
	corner := strings.Join(headings[:depthsAt[0]], " ")
	// Bare numbers may as well be a row of figures.
	isBare := func(i int) bool { return isWhole(headings[i]) }
	if slices.ContainsFunc(depthsAt, isBare) && (depthsAt[0] == 0 || !f.mentionsDepth(corner+" ") || !isRunOfDepths(headings[depthsAt[0]:])) {
		return nil, 0
	}
	t = &table{File: f, format: form, heading: row{line: at + 1, cells: []string{"depth"}}, corner: corner}
	for _, i := range depthsAt {
		t.rows = append(t.rows, t.newRow(at+1, []string{spread.ReplaceAllString(headings[i], "")}))
	}
	labels := make([]string, depthsAt[0])
	if len(labels) > 0 {
		side, _, _ := strings.Cut(strings.ReplaceAll(headings[len(labels)-1], "/", `\`), `\`) // as in "Algorithm / Depth"
		t.rowsWereSeries = keyOf(wordsOf(side)) != ""
	}
	for source := (&table{File: f, format: form, heading: row{cells: headings}, depthAt: -1}); len(t.heading.cells) <= maxColumns; {
		r, next := source.firstRowFrom(end)
		isHeading := r.at(depthsAt[0]) == headings[depthsAt[0]] && r.at(depthsAt[1]) == headings[depthsAt[1]]
		if len(r.cells) <= max(1, depthsAt[0]) || isHeading || source.startsAnother(r) {
			break
		}
		if !source.fits(r) {
			f.warnAt(r, "a line was left out, and ends the table: it has %d cells under %d headings", len(r.cells), len(headings))
			break
		}
		for i := range labels {
			if label := r.at(i); isWhole(label) { // a bare number would be taken for that of a repeat
				labels[i] = headings[i] + " " + label
			} else if label != "" { // an empty cell is merged with the one above
				labels[i] = label
			}
		}
		t.heading.cells, end = append(t.heading.cells, cmp.Or(strings.Join(labels, " "), "time")), next
		for d, i := range depthsAt {
			cell := r.at(i)
			if unit := strings.Trim(spread.FindString(headings[i]), " ()"); isUnit(unit) && startsWithNumber.MatchString(cell) {
				cell += " " + unit
			}
			t.rows[d].cells = append(t.rows[d].cells, cell)
		}
	}
	if len(t.heading.cells) == 1 {
		return nil, 0
	}
	return t, end
}

func isWhole(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// isRunOfDepths reports whether cells start with two rising depths.
func isRunOfDepths(cells []string) bool {
	first, _ := parseDepth(cells[0])
	second, ok := parseDepth(cells[1])
	return ok && first < second
}
