package human

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

// Scale is the units of one kind of quantity.
type Scale struct {
	// Usual is a unit to suggest.
	Usual  string
	worths map[string]float64
}

// The scales, which count in nanoseconds, bytes and nodes.
var (
	Times = newScale("ms", map[float64]string{
		1: "ns nsec nanos nanosecond nanoseconds", 1e3: "us µs μs usec µsec micros microsecond microseconds", 1e6: "ms msec msecs millis millisecond milliseconds",
		1e9: "s sec secs second seconds", 60e9: "m min mins minute minutes", 3600e9: "h hr hrs hour hours",
	})
	Sizes  = newScale("MB", map[float64]string{1: "b byte bytes", 1e3: "kb", 1e6: "mb", 1e9: "gb", 1 << 10: "kib", 1 << 20: "mib", 1 << 30: "gib"})
	Counts = newScale("M", map[float64]string{
		1: "node nodes position positions state states board boards leaves", 1e3: "k thousand thousands", 1e6: "m million millions", 1e9: "g bn billion billions",
	})
)

func newScale(usual string, names map[float64]string) *Scale {
	s := &Scale{usual, map[string]float64{}}
	for worth, list := range names {
		for name := range strings.FieldsSeq(list) {
			s.worths[name] = worth
		}
	}
	return s
}

// Worth returns the size of a unit, or 0 if it is not one of s.
func (s *Scale) Worth(unit string) float64 {
	return s.worths[strings.TrimSuffix(strings.ToLower(unit), "/op")]
}

// ErrNoUnit is for a bare number where a unit is needed.
var ErrNoUnit = errors.New("has no unit")

var (
	clock  = regexp.MustCompile(`^(?:(\d+):)?(\d+):(\d\d)([.,]\d+)?`)
	joiner = regexp.MustCompile(`^,? ?(?:and )?`)
)

// Quantity reads the quantity that text starts with, and returns what follows it. A number
// with no unit counts in bare, unless that is 0. A time may be as in "1 min 30 s" or "0:01:30".
func (n Notation) Quantity(text string, s *Scale, bare float64) (x float64, rest string, err error) {
	number, unit, rest := CutNumber(text)
	if s == Times && strings.HasPrefix(rest, ":") && clock.MatchString(text) {
		return clockTime(text)
	}
	worth := bare
	if unit != "" {
		worth = s.Worth(unit)
	}
	x, err = n.Parse(number, s == Counts && worth == 1)
	switch {
	case err != nil:
		return 0, "", err
	case x < 0 || x*worth > 1e100:
		return 0, "", ErrNoNumber
	case worth == 0 && unit != "":
		return 0, "", fmt.Errorf("has the unit %q, which is not known; use one such as %s", unit, s.Usual)
	case worth == 0:
		return 0, "", ErrNoUnit
	case s != Times || unit == "" || x != math.Trunc(x):
		return x * worth, rest, nil
	}
	smaller, rest, err := n.smallerParts(rest, worth)
	return x*worth + smaller, rest, err
}

// smallerParts reads what text adds to a whole number of some unit of time. Text that is no
// part of the time, as in "2 min, 30 s per move", adds nothing.
func (n Notation) smallerParts(text string, worth float64) (x float64, rest string, err error) {
	part := text[len(joiner.FindString(text)):]
	number, unit, rest := CutNumber(part)
	x, err = n.Parse(number, false)
	switch smaller := Times.Worth(unit); {
	case number != "" && smaller == 0 && worth > 1e9 && Counts.Worth(unit) != 1:
		return 0, "", errors.New("ends in a number that has no unit of time")
	case err != nil || x < 0 || smaller == 0 || smaller >= worth || x*smaller >= worth || strings.HasPrefix(rest, " per "):
		return 0, text, nil
	}
	return n.Quantity(part, Times, 0)
}

func clockTime(text string) (x float64, rest string, err error) {
	m := clock.FindStringSubmatch(text)
	hours, minutes, seconds, fraction := m[1], m[2], m[3], strings.Replace(m[4], ",", ".", 1)
	if hours == "" && fraction == "" {
		return 0, "", fmt.Errorf("could be minutes and seconds or hours and minutes; write 0:%s:%s or %[1]s:%s:00", minutes, seconds)
	}
	d, err := time.ParseDuration(cmp.Or(hours, "0") + "h" + minutes + "m" + seconds + fraction + "s")
	if err != nil {
		return 0, "", ErrNoNumber
	}
	return float64(d), text[len(m[0]):], nil
}
