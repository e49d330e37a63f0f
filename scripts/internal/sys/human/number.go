package human

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// ErrNoNumber is worded, like the other errors of a [Notation], to follow the text that was given.
var ErrNoNumber = errors.New("is not a possible number")

var (
	leadingNumber = regexp.MustCompile(`(?i)^([-+]?(?:inf(?:inity)?\b|(?:\d{1,3}(?:[ '_]\d{3})+|[.,]?\d+)(?:[.,]\d+)*(?:e[-+]?\d+)?)) ?([\pL/%]*)\.?`)
	// oneGroup could be a fraction or thousands.
	oneGroup = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// wellMarked holds the forms of a number, by its decimal mark. India groups digits in twos.
	wellMarked = map[string]*regexp.Regexp{
		".": regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?(\pL.*)?$`),
		",": regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(\pL.*)?$`),
	}
	otherMark     = map[string]string{".": ",", ",": "."}
	withoutSpaces = strings.NewReplacer(" ", "", "'", "", "_", "")
)

// CutNumber splits text into the number that it starts with, the word after that, and the rest.
// The number is empty if there is none.
func CutNumber(text string) (number, word, rest string) {
	if text != "" && strings.Trim(text, "0123456789") == "" || isPlainFraction(text) { // spares the commonest text the pattern
		return text, "", ""
	}
	m := leadingNumber.FindStringSubmatch(text)
	if m == nil {
		return "", "", text
	}
	return withoutSpaces.Replace(m[1]), m[2], text[len(m[0]):]
}

func isPlainFraction(text string) bool {
	return strings.Trim(text, "0123456789") == "." && !strings.HasSuffix(text, ".")
}

// Notation is what is known of how a source marks decimals and thousands, which settles a
// number such as "1,234". The zero value knows only that a point is the usual decimal mark.
type Notation struct {
	usuallyComma bool
	// The marks that some number can only be using so, and those that the order of sizes suggests.
	decimal, thousands, likelyThousands map[string]bool
}

// NotationOf returns the notation of a list of quantities that tend to rise.
func NotationOf(rising []string, usuallyComma bool) Notation {
	n := Notation{usuallyComma, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	largest := map[string]float64{} // so far, by unit
	for _, text := range rising {
		number, unit, _ := CutNumber(text)
		if mark := doubtfulMark(number); mark != "" {
			fraction, _ := parseWith(mark, number) // it is well formed either way
			n.likelyThousands[mark] = n.likelyThousands[mark] || fraction < largest[unit]
			continue
		}
		mark := decimalMarkOf(number)
		if x, err := parseWith(mark, number); err == nil {
			n.decimal[mark] = n.decimal[mark] || strings.Contains(number, mark)
			n.thousands[otherMark[mark]] = n.thousands[otherMark[mark]] || strings.Contains(number, otherMark[mark])
			largest[unit] = max(largest[unit], x)
		}
	}
	return n
}

// Parse reads a number from [CutNumber]. In one that must be whole, three digits after a comma are thousands.
func (n Notation) Parse(number string, whole bool) (float64, error) {
	if unsigned, negative := strings.CutPrefix(number, "-"); negative {
		x, err := n.Parse(unsigned, whole)
		return -x, err
	}
	number = strings.TrimPrefix(number, "+")
	mark := doubtfulMark(number)
	if mark == "" {
		return parseWith(decimalMarkOf(number), number)
	}
	if decimal := n.decimalMarkBeside(mark, whole); decimal != "" {
		return parseWith(decimal, number)
	}
	return 0, fmt.Errorf("could be %s or a fraction; write it with no thousands mark, or a fraction with another digit, as in %s0", strings.Replace(number, mark, "", 1), number)
}

// doubtfulMark returns the mark of a number such as "1,234", or "" for any other.
func doubtfulMark(number string) string {
	if at := len(number) - 4; at > 0 && strings.ContainsAny(number[at:at+1], ".,") && oneGroup.MatchString(number) {
		return number[at : at+1]
	}
	return ""
}

// decimalMarkOf returns the decimal mark of a number that is not in doubt.
func decimalMarkOf(number string) string {
	if strings.Count(number, ".") > 1 || strings.Contains(number, ",") && !wellMarked["."].MatchString(number) {
		return ","
	}
	return "."
}

func parseWith(decimal, number string) (float64, error) {
	digits := strings.Replace(strings.ReplaceAll(number, otherMark[decimal], ""), decimal, ".", 1)
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil || digits != number && !wellMarked[decimal].MatchString(number) {
		return 0, ErrNoNumber
	}
	return x, nil
}

// decimalMarkBeside returns the decimal mark of a number with the given doubtful mark, or ""
// if it cannot be told.
func (n Notation) decimalMarkBeside(mark string, whole bool) string {
	other := otherMark[mark]
	usualDecimal := n.usuallyComma == (mark == ",")
	switch {
	case n.decimal[mark] && n.thousands[mark]:
		return ""
	case n.thousands[mark] && (whole || !n.usuallyComma || mark == "."):
		return other
	case n.decimal[mark] && (usualDecimal || !n.decimal[other]):
		return mark
	case !usualDecimal && (whole || n.likelyThousands[mark] && !n.decimal[mark]):
		return other
	case !whole && usualDecimal && (n.usuallyComma || !n.decimal[other]):
		return mark
	}
	return ""
}
