package command

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/plybench/plybench/scripts/internal/programs/program"
)

var (
	// leadingNumber splits a figure into its number and the word after it, and lets a remark follow.
	leadingNumber = regexp.MustCompile(`(?i)^([-+]?(?:inf(?:inity)?\b|\d{1,3}(?: \d{3})+\b|\.?\d(?:[\d.,_']*\d)?(?:e[-+]?\d+)?)) ?([\pL/%]*)\.?(?:$|[ ,;|)]| ?\()`)
	// grouped has marks between its thousands. One dot alone could as well be a decimal point.
	grouped   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:[,_' ]\d{3})+(?:\.\d+)?|(?:\.\d{3}){2,})$`)
	oneMark   = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	countWord = regexp.MustCompile(`(?i)^(?:|nodes?|positions?|states?|boards?|leaves|in|at|total)$`)

	errNoNumber = errors.New("which is not a possible number")
)

func parseFigure(name, text string) (float64, error) {
	switch name {
	case program.Seconds:
		return parseSeconds(text, true)
	case program.Value:
		x, _, err := parseNumber(text)
		return x, err
	}
	return parseCount(text)
}

// parseNumber also returns the word that follows the number.
func parseNumber(text string) (x float64, word string, err error) {
	m := leadingNumber.FindStringSubmatch(text)
	if m == nil {
		return 0, "", errNoNumber
	}
	digits := strings.Replace(m[1], ",", ".", 1) // a comma that marks no thousands is a decimal one
	if grouped.MatchString(m[1]) {
		digits = strings.NewReplacer(",", "", "_", "", "'", "", " ", "").Replace(m[1])
		if strings.Count(digits, ".") > 1 {
			digits = strings.ReplaceAll(digits, ".", "")
		}
	}
	x, err = strconv.ParseFloat(digits, 64)
	if err != nil {
		return 0, "", errNoNumber
	}
	return x, m[2], nil
}

func digitsOf(text string) string { return leadingNumber.FindStringSubmatch(text)[1] }

func parseCount(text string) (float64, error) {
	const most = 1e19
	x, word, err := parseNumber(text)
	switch {
	case err != nil || x < 0 || x > most:
		return 0, errNoNumber
	case oneMark.MatchString(digitsOf(text)) && strings.Contains(digitsOf(text), "."):
		return 0, errors.New("in which the dot may or may not mark thousands; print plain digits")
	case x != math.Trunc(x) || !countWord.MatchString(word) && !labelled.MatchString(text):
		return 0, errors.New("which is not a whole count; print plain digits")
	}
	return x, nil
}

// parseSeconds takes a time with a unit or, if bare is allowed, in seconds.
func parseSeconds(text string, bare bool) (float64, error) {
	x, word, err := parseNumber(text)
	switch {
	case err != nil || x < 0:
		return 0, errNoNumber
	case oneMark.MatchString(digitsOf(text)) && strings.Contains(digitsOf(text), ","):
		return 0, errors.New("in which the comma could mark thousands or decimals; print it with a dot")
	}
	if scale, known := secondsIn[strings.TrimSuffix(strings.ToLower(word), "s")]; known && word != "" {
		return x * scale, nil
	}
	if bare && (word == "" || labelled.MatchString(text)) {
		return x, nil
	}
	return 0, errors.New("which is not in a unit of time")
}

// secondsIn goes by the name of a unit without its last s.
var secondsIn = map[string]float64{
	"": 1, "sec": 1, "second": 1, "min": 60, "minute": 60,
	"m": 1e-3, "msec": 1e-3, "millisecond": 1e-3, "µ": 1e-6, "μ": 1e-6, "u": 1e-6, "microsecond": 1e-6, "n": 1e-9, "nanosecond": 1e-9,
}
