package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

var (
	// errNotMeasured is for a cell such as "timeout" or "> 30 s", which is no fault in the table.
	errNotMeasured = errors.New("is not a measurement")
	notMeasured    = regexp.MustCompile(`^(?:[^\d.,+]|\.\D)|\d\D*\+$|(?i)time ?out|timed out|killed|stopped`)

	depthCell        = regexp.MustCompile(`(?i)^(?:(?:depth|ply|d) ?[=:_-]? ?)?(\d{1,9})(?:[.,]0{1,2})?(?:[ -]?pl(?:y|ies))?$`)
	startsWithNumber = regexp.MustCompile(`^[.,]?\d`)
	// numericCell is a cell that starts with a number, unless that is part of a name such as "6x6".
	numericCell = regexp.MustCompile(`^[-+~<>≈ ]*[.,]?\d[^x×]*$`)
	// spread is what may follow a figure, as in "2.5 ± 0.1 ms".
	spread = regexp.MustCompile(` ?(?:±|\+/-) ?[\d.,]+%?| \(.*\)$`)
)

func parseDepth(cell string) (depth int, ok bool) {
	m := depthCell.FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	depth, err := strconv.Atoi(m[1])
	return depth, err == nil
}

func isName(cell string) bool {
	return !numericCell.MatchString(cell) && strings.ContainsFunc(cell, unicode.IsLetter)
}

func isUnit(word string) bool { return human.Times.Worth(word) != 0 || human.Sizes.Worth(word) != 0 }

// learnNotations works out how each column of figures writes numbers. Where semicolons part
// the cells, the usual decimal mark is a comma.
func (t *table) learnNotations(columns []*column) {
	rising := slices.SortedFunc(slices.Values(t.rows), func(a, b row) int { return cmp.Or(a.depth-b.depth, a.line-b.line) })
	cells := make([]string, len(rising))
	for _, c := range withRole(columns, timeRole, countRole, memoryRole, metricRole) {
		for i, r := range rising {
			cells[i] = r.at(c.index)
		}
		c.notation = human.NotationOf(cells, t.format.separator == ';')
	}
}

// figure reads a cell of c, in nanoseconds, bytes, nodes or its own unit.
func (c *column) figure(cell string) (float64, error) {
	if c.role == metricRole { // it may be below zero
		if number, word, rest := human.CutNumber(cell); startsWithNumber.MatchString(strings.TrimPrefix(number, "-")) && word+rest == "" {
			return c.notation.Parse(number, false)
		}
		return 0, errNotMeasured
	}
	x, rest, err := c.notation.Quantity(cell, c.scale, c.worth)
	if err == nil && rest == "" {
		return x, nil
	}
	if cell == "" || notMeasured.MatchString(cell) {
		return 0, errNotMeasured
	}
	x, rest, err = c.notation.Quantity(spread.ReplaceAllString(cell, ""), c.scale, c.worth)
	switch {
	case errors.Is(err, human.ErrNoUnit):
		return 0, fmt.Errorf("%w; give it in the cells, or in the heading, as in \"%.60s (%s)\"", err, c.heading, c.scale.Usual)
	case errors.Is(err, human.ErrNoNumber), rest != "":
		return 0, errors.New("is not a number that can be read; write it as in 1234.5")
	}
	return x, err
}
