package sheet

import (
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
)

// MaxColumns is the most that a table may have.
const MaxColumns = 256

// layout is the columns of a table, by what they are for.
type layout struct {
	// settings are the columns that name the series of a row.
	settings []*column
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

func (t *table) layout() (l layout, err error) {
	headings := t.heading.cells
	if len(headings) > MaxColumns {
		return l, t.errorAt(t.heading, "the table has more than %d columns", MaxColumns)
	}
	if rivals := t.depthColumns(headings); len(rivals) > 1 {
		return l, t.errorAt(t.heading, "%.60q and %.60q could each be the depth; name one with --depth-key, or put tables one below the other", headings[rivals[0]], headings[rivals[1]])
	}
	var columns []*column
	for i := range headings {
		columns = append(columns, t.column(i))
	}
	timesAreKnown := len(withRole(columns, timeRole)) > 0
	for _, c := range withRole(columns, unknownRole) {
		if t.isSetting(c) {
			c.role, c.name = keyRole, inName(strings.ToLower(c.heading))
		} else if !timesAreKnown && startsWithNumber.MatchString(t.rows[0].at(c.index)) { // one column for each algorithm
			t.makeFigure(c, timeRole, bench.UnitTime)
		}
	}
	l.settings = withRole(columns, keyRole)
	times := withoutAverages(withRole(columns, timeRole))
	if len(times) == 0 {
		return l, t.errorAt(t.heading, "the table has no column of times; head one with its unit, as in \"time (ms)\"")
	}
	oneSubject := !slices.ContainsFunc(times, func(c *column) bool { return !strings.EqualFold(c.subject, times[0].subject) })
	for _, time := range times {
		var others []*column
		for _, c := range withRole(columns, countRole, memoryRole) {
			taken := slices.ContainsFunc(others, func(other *column) bool { return other.name == c.name })
			if subject := bareSubject(c.subject); !taken && (strings.EqualFold(subject, time.subject) || subject == "" && oneSubject) {
				others = append(others, c)
			}
		}
		l.timings = append(l.timings, timing{time, others})
	}
	return l, t.checkRepeats(times)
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

// isSetting reports whether the values of a column part the rows into series: each comes
// at several depths, and some depth comes with several.
func (t *table) isSetting(c *column) bool {
	depthOf, valueAt, spans := map[string]string{}, map[string]string{}, map[string]bool{}
	sharesDepth := false
	for _, r := range t.rows {
		value, depth := r.at(c.index), r.at(t.depthAt)
		if !r.hasDepth {
			continue
		}
		if value == "" {
			return false
		}
		if last, seen := depthOf[value]; seen && last != depth {
			spans[value] = true
		}
		sharesDepth = sharesDepth || valueAt[depth] != "" && valueAt[depth] != value
		depthOf[value], valueAt[depth] = depth, value
	}
	return sharesDepth && len(spans) == len(depthOf)
}
