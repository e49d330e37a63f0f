package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	depthCell        = regexp.MustCompile(`(?i)^(?:depth |d ?= ?)?(\d{1,9})(?:[.,]0{1,2})?(?:[ -]?pl(?:y|ies))?$`)
	startsWithNumber = regexp.MustCompile(`^[.,]?\d`)
	// quantity is a number and its unit. A time such as "1m30s" is several.
	quantity = regexp.MustCompile(`^\+?((?:\d{1,3}(?:[ '_]\d{3})+|[.,]?\d+)(?:[.,]\d*)*(?:[eE][-+]?\d+)?) ?([\pL/]*)\.? ?`)
	// spread is what may follow a figure, as in "2.5 ± 0.1 ms".
	spread = regexp.MustCompile(` ?(?:±|\+/-) ?[\d.,]+%?| \(.*\)$`)
	// oneGroup could be a fraction or thousands.
	oneGroup = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// wellMarked holds the forms of a number, by its decimal mark. India groups digits in twos.
	wellMarked = map[string]*regexp.Regexp{
		".": regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?([eE].*)?$`),
		",": regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE].*)?$`),
	}
	otherMark     = map[string]string{".": ",", ",": "."}
	withoutSpaces = strings.NewReplacer(" ", "", "'", "", "_", "")
)

func parseDepth(cell string) (depth int, ok bool) {
	m := depthCell.FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	depth, err := strconv.Atoi(m[1])
	return depth, err == nil
}

// plainNumber reads the commonest cell quickly: digits, and at most a point that can mark no thousands.
func plainNumber(cell string) (x float64, ok bool) {
	const longest = 30
	if len(cell) > longest || strings.Trim(cell, "0123456789.") != "" || oneGroup.MatchString(cell) {
		return 0, false
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x, err == nil && x < 1e30
}

// decimalMarkOf returns the decimal mark with which alone a number makes sense, or "".
func decimalMarkOf(number string) string {
	if !strings.ContainsAny(number, ".,") {
		return ""
	}
	number = withoutSpaces.Replace(number)
	switch point, comma := wellMarked["."].MatchString(number), wellMarked[","].MatchString(number); {
	case point && !comma:
		return "."
	case comma && !point:
		return ","
	}
	return ""
}

// marks is what the cells of a column show of how it writes numbers.
type marks struct {
	// semicolons part the cells, so a comma is the decimal mark.
	semicolons bool
	// decimal and thousands hold the marks that some cell can only be using so.
	decimal, thousands map[string]bool
}

func (t *table) marksOf(column int) marks {
	m := marks{t.format.separator == ';', map[string]bool{}, map[string]bool{}}
	for _, r := range t.rows {
		if _, ok := plainNumber(r.at(column)); ok {
			m.decimal["."] = m.decimal["."] || strings.Contains(r.at(column), ".")
			continue
		}
		q := quantity.FindStringSubmatch(r.at(column))
		if q == nil {
			continue
		}
		if mark := decimalMarkOf(q[1]); mark != "" {
			m.decimal[mark] = m.decimal[mark] || strings.Contains(q[1], mark)
			m.thousands[otherMark[mark]] = m.thousands[otherMark[mark]] || strings.Contains(q[1], otherMark[mark])
		}
	}
	return m
}

// parse reads a number. In a count, which is whole, three digits after a mark are thousands.
func (m marks) parse(number string, isCount bool) (float64, error) {
	number = withoutSpaces.Replace(number)
	mark := cmp.Or(decimalMarkOf(number), ".")
	if oneGroup.MatchString(number) {
		mark = m.decimalMarkBeside(number[len(number)-4:len(number)-3], isCount)
	}
	if mark == "" {
		whole, fraction := number[:len(number)-4], number[len(number)-3:]
		return 0, fmt.Errorf("could be %s%s or a fraction; write it with no thousands mark, or a fraction with another digit, as in %s0", whole, fraction, number)
	}
	x, err := strconv.ParseFloat(strings.NewReplacer(otherMark[mark], "", mark, ".").Replace(number), 64)
	if err != nil || !wellMarked[mark].MatchString(number) {
		return 0, errNoNumber
	}
	return x, nil
}

// decimalMarkBeside returns the decimal mark of a number such as "1,234", whose only
// mark is the given one, or "" if it cannot be told.
func (m marks) decimalMarkBeside(mark string, isCount bool) string {
	other := otherMark[mark]
	usualDecimal := m.semicolons == (mark == ",")
	switch {
	case m.decimal[mark] && m.thousands[mark]:
		return ""
	case m.thousands[mark] && (isCount || !m.semicolons || mark == "."):
		return other
	case m.decimal[mark] && (usualDecimal || !m.decimal[other]):
		return mark
	case isCount && !usualDecimal:
		return other
	case !isCount && usualDecimal && (m.semicolons || !m.decimal[other]):
		return mark
	}
	return ""
}
