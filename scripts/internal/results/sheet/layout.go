package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// The most that a table may have. Rows that end early take little of a file, so cells have a limit of their own.
const (
	maxColumns = 256
	maxCells   = 16_000_000
)

// layout is the columns of a table, by what they are for.
type layout struct {
	// settings are the columns that name the series of a row.
	settings []*column
	// runs are those that number the repeats of a search.
	runs []*column
	// timings each give one sample a row.
	timings []timing
}

// timing is a column of times, and the other figures of the same search.
type timing struct {
	time   *column
	others []*column
}

func withRole(columns []*column, roles ...role) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !slices.Contains(roles, c.role) })
}

// isTimed reports whether a column of t is called a time or has its unit, or the title gives one.
func (t *table) isTimed() bool {
	for i := range min(len(t.heading.cells), maxColumns) {
		if c := t.column(i); c.role == timeRole || c.role == unknownRole && t.unitInTitle() != 0 {
			return true
		}
	}
	return false
}

// layOut says what each column is for.
func (t *table) layOut() error {
	headings := t.heading.cells
	if len(headings) > maxColumns || len(headings)*len(t.rows) > maxCells {
		return t.errorAt(t.heading, "the table has more than %d columns or %s cells", maxColumns, human.Figure(maxCells))
	}
	if rivals := t.depthColumns(headings); len(rivals) > 1 {
		return t.errorAt(t.heading, "%.60q and %.60q could each be the depth; name one with --depth-key, or put tables one below the other", headings[rivals[0]], headings[rivals[1]])
	}
	var columns []*column
	for i := range headings {
		columns = append(columns, t.column(i))
	}
	timesAreKnown := len(withRole(columns, timeRole)) > 0
	t.settings, t.runs = t.findSettings(columns), withRole(columns, runRole)
	for _, c := range withRole(columns, unknownRole) {
		if !timesAreKnown && startsWithNumber.MatchString(t.rows[0].at(c.index)) { // one column for each algorithm
			t.makeFigure(c, timeRole, bench.UnitTime)
		}
	}
	t.learnNotations(columns)
	times := withoutAverages(withRole(columns, timeRole))
	if len(times) == 0 {
		return t.errorAt(t.heading, "the table has no column of times; head one with its unit, as in \"time (ms)\"")
	}
	for _, c := range times {
		c.subject = t.spelling(c.subject)
	}
	oneSubject := !slices.ContainsFunc(times, func(c *column) bool { return c.subject != times[0].subject })
	for _, time := range times {
		var others []*column
		for _, c := range withRole(columns, countRole, memoryRole, metricRole) {
			taken := slices.ContainsFunc(others, func(other *column) bool { return other.name == c.name })
			if subject := bareSubject(c.subject); !taken && (t.spelling(subject) == time.subject || subject == "" && oneSubject) {
				others = append(others, c)
			}
		}
		t.timings = append(t.timings, timing{time, others})
	}
	return t.checkRepeats(times)
}

// bareSubject is without the words that say which sample or which average it is.
func bareSubject(subject string) string {
	return strings.TrimSpace(averaged.ReplaceAllString(repeated.ReplaceAllString(subject, " "), " "))
}

// withoutAverages drops each average that stands beside the samples it was taken from,
// and leaves the others with their bare subjects.
func withoutAverages(times []*column) (kept []*column) {
	seen := map[string]bool{}
	for _, isAverage := range []bool{false, true} {
		for _, c := range times {
			subject := bareSubject(c.subject)
			if averaged.MatchString(c.subject) == isAverage && (!isAverage || !seen[subject]) {
				kept, seen[subject] = append(kept, c), true
			}
		}
	}
	for _, c := range kept {
		c.isRepeat = repeated.MatchString(c.subject)
		c.subject = bareSubject(c.subject)
	}
	return kept
}

// checkRepeats refuses two columns of times that nothing tells apart.
func (t *table) checkRepeats(times []*column) error {
	first := map[string]*column{}
	for _, c := range times {
		if other := first[c.subject]; other != nil && (!c.isRepeat || !other.isRepeat) {
			return t.errorAt(t.heading, "%.60q and %.60q are both times; keep one, or put the name of its algorithm or \"run N\" in each heading", other.heading, c.heading)
		}
		first[c.subject] = c
	}
	return nil
}

// findSettings returns the columns that name the series of a row. To those with a known heading
// it adds each that parts rows which would otherwise be pooled, names before numbers.
func (t *table) findSettings(columns []*column) []*column {
	slots := make([]int, len(t.rows)) // rows with the same one would be pooled
	take := func(values []string) {
		type part struct {
			slot  int
			value string
		}
		parts := map[part]int{}
		for i, value := range values {
			p := part{slots[i], value}
			parts[p] = cmp.Or(parts[p], len(parts)+1)
			slots[i] = parts[p]
		}
	}
	for _, c := range withRole(columns, keyRole) {
		c.values = t.settingValues(c)
		take(c.values)
	}
	for _, named := range []bool{true, false} {
		for _, c := range withRole(columns, unknownRole) {
			if first := t.rows[0].at(c.index); first == "" || isName(first) != named {
				continue
			}
			if c.values = t.settingValues(c); t.isSetting(c.values, slots, named) {
				c.role, c.name = keyRole, inName(strings.ToLower(c.heading))
				take(c.values)
			}
		}
	}
	return withRole(columns, keyRole)
}

// settingValues returns the value of c in each row. A merged cell is saved in its first row only.
// Case counts in a name that a program wrote, and in a position in one line.
func (t *table) settingValues(c *column) []string {
	values, last, isOurs := make([]string, len(t.rows)), "", t.isOurs()
	for i, r := range t.rows {
		switch cell := r.at(c.index); {
		case isOurs:
			last = strings.TrimPrefix(cell, "'") // which kept a spreadsheet from changing it
		case cell == "" || cell == last:
		case c.name == seriesKey || c.name == positionKey && strings.Contains(cell, "/"):
			last = cell
		default:
			last = t.spelling(cell)
		}
		values[i] = last
	}
	return values
}

// isOurs reports whether t is the results.csv of a report.
func (t *table) isOurs() bool { return slices.Contains(t.heading.cells, "measured") }

// isSetting reports whether values part some rows that share a slot and a depth, and recur at
// several depths as no figure does. Of numbers, most must recur.
func (t *table) isSetting(values []string, slots []int, named bool) bool {
	type place struct{ slot, depth int }
	depthOf, valueAt, recurs := map[string]int{}, map[place]string{}, map[string]bool{}
	parts := false
	for i, r := range t.rows {
		if !r.hasDepth {
			continue
		}
		value, at := values[i], place{slots[i], r.depth}
		if last, seen := depthOf[value]; seen && last != r.depth {
			recurs[value] = true
		}
		parts = parts || valueAt[at] != "" && valueAt[at] != value
		depthOf[value], valueAt[at] = r.depth, value
	}
	return parts && (named && len(recurs) > 0 || 2*len(recurs) > len(depthOf))
}
