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
	// joinedParts finds where one part of a time runs into the next, as in 1m30s.
	joinedParts = regexp.MustCompile(`(?i)([hm])(\d)`)
	// laterPart captures the text from a number that follows a unit of time.
	laterPart = regexp.MustCompile(`^\.?,? (?:and )?(\.?\d.*)`)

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

// parseSeconds takes a time with a unit or, if bare is allowed, in seconds. It may have several
// parts, as in "1 min 30 s".
func parseSeconds(text string, bare bool) (float64, error) {
	text = joinedParts.ReplaceAllString(text, "$1 $2")
	x, word, err := parseNumber(text)
	switch {
	case err != nil || x < 0:
		return 0, errNoNumber
	case oneMark.MatchString(digitsOf(text)) && strings.Contains(digitsOf(text), ","):
		return 0, errors.New("in which the comma could mark thousands or decimals; print it with a dot")
	}
	unit, known := secondsIn(word)
	switch {
	case known && x == math.Trunc(x):
		rest, err := smallerParts(afterWord(text), unit)
		return x*unit + rest, err
	case known:
		return x * unit, nil
	case bare && (word == "" || labelled.MatchString(text)):
		return x, nil
	}
	return 0, errors.New("which is not in a unit of time")
}

// afterWord returns what follows the leading number of a text, and its word.
func afterWord(text string) string { return text[leadingNumber.FindStringSubmatchIndex(text)[5]:] }

// smallerParts returns the seconds that text adds to a whole number of some unit. Text that is
// no part of the time is a remark, and adds none.
func smallerParts(text string, unit float64) (float64, error) {
	m := laterPart.FindStringSubmatch(text)
	if m == nil {
		return 0, nil
	}
	x, word, err := parseNumber(m[1])
	smaller, known := secondsIn(word)
	switch {
	case !known && unit > 1 && (word == "" || !countWord.MatchString(word)):
		return 0, errors.New("in which the last number has no unit of time; print plain seconds")
	case err != nil || !known || x*smaller >= unit || strings.HasPrefix(afterWord(m[1]), " per "):
		return 0, nil
	}
	return parseSeconds(m[1], false)
}

// secondsIn returns the length of the unit of time that a word names.
func secondsIn(word string) (seconds float64, known bool) {
	switch strings.ToLower(word) {
	case "h", "hr", "hrs", "hour", "hours":
		return 3600, true
	case "m", "min", "mins", "minute", "minutes":
		return 60, true
	case "s", "sec", "secs", "second", "seconds":
		return 1, true
	case "ms", "msec", "msecs", "millisecond", "milliseconds":
		return 1e-3, true
	case "µs", "μs", "us", "microsecond", "microseconds":
		return 1e-6, true
	case "ns", "nanosecond", "nanoseconds":
		return 1e-9, true
	}
	return 0, false
}
