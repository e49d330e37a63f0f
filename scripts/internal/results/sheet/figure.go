package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// scale gives what each unit is worth, by its name in lower case.
type scale map[string]float64

func scaleOf(names map[float64]string) scale {
	s := scale{}
	for worth, list := range names {
		for name := range strings.FieldsSeq(list) {
			s[name] = worth
		}
	}
	return s
}

var (
	nanoseconds = scaleOf(map[float64]string{
		1: "ns nsec nanos nanosecond nanoseconds", 1e3: "us µs μs usec µsec micros microsecond microseconds", 1e6: "ms msec msecs millis millisecond milliseconds",
		1e9: "s sec secs second seconds", 60e9: "m min mins minute minutes", 3600e9: "h hr hrs hour hours",
	})
	byteSizes = scaleOf(map[float64]string{1: "b byte bytes", 1e3: "kb", 1e6: "mb", 1e9: "gb", 1 << 10: "kib", 1 << 20: "mib", 1 << 30: "gib"})
	multiples = scaleOf(map[float64]string{1: "node nodes", 1e3: "k thousand thousands", 1e6: "m million millions", 1e9: "g bn billion billions"})
)

func (s scale) worth(unit string) float64 { return s[strings.TrimSuffix(strings.ToLower(unit), "/op")] }

func isUnit(word string) bool { return nanoseconds.worth(word) != 0 || byteSizes.worth(word) != 0 }

var (
	errNoNumber = errors.New("is not a number that can be read; write it as in 1234.5")
	// errNotMeasured is for a cell such as "timeout" or "> 30 s", which is no fault in the table.
	errNotMeasured = errors.New("is not a measurement")
	errNoUnit      = errors.New("has no unit")

	notMeasured = regexp.MustCompile(`^(?:[^\d.,+]|\.\D)|\d\D*\+$|(?i)time ?out|timed out|killed|stopped`)
	clock       = regexp.MustCompile(`^(?:(\d+):)?(\d+):(\d\d)(?:[.,](\d+))?$`)
)

// figure reads a cell of c, in nanoseconds, bytes or nodes.
func (c *column) figure(cell string) (float64, error) {
	if x, ok := plainNumber(cell); ok && c.worth != 0 {
		return x * c.worth, nil
	}
	if cell == "" || notMeasured.MatchString(cell) {
		return 0, errNotMeasured
	}
	if m := clock.FindStringSubmatch(cell); m != nil && c.role == timeRole {
		return clockTime(m[1], m[2], m[3], m[4])
	}
	total, parts := 0.0, 0
	for rest := spread.ReplaceAllString(cell, ""); rest != ""; parts++ {
		m := quantity.FindStringSubmatch(rest)
		if m == nil || parts > 0 && (m[2] == "" || c.role != timeRole) || m[2] == "" && len(m[0]) < len(rest) {
			return 0, errNoNumber
		}
		worth := c.worth
		if m[2] != "" {
			worth = c.scale().worth(m[2])
		}
		x, err := c.marks.parse(m[1], c.role == countRole && worth == 1)
		switch {
		case err != nil:
			return 0, err
		case worth == 0 && m[2] != "":
			return 0, fmt.Errorf("has the unit %q, which is not known; use one such as %s", m[2], c.usualUnit())
		case worth == 0:
			return 0, fmt.Errorf("%w; give it in the cells, or in the heading, as in \"%.60s (%s)\"", errNoUnit, c.heading, c.usualUnit())
		}
		total, rest = total+x*worth, rest[len(m[0]):]
	}
	if total > 1e100 {
		return 0, errNotMeasured
	}
	return total, nil
}

func clockTime(hours, minutes, seconds, fraction string) (float64, error) {
	if hours == "" && fraction == "" {
		return 0, fmt.Errorf("could be minutes and seconds or hours and minutes; write 0:%s:%s or %[1]s:%s:00", minutes, seconds)
	}
	h, errH := strconv.ParseUint("0"+hours, 10, 32)
	m, errM := strconv.ParseUint(minutes, 10, 32)
	s, errS := strconv.ParseFloat(seconds+"."+fraction, 64)
	if errors.Join(errH, errM, errS) != nil {
		return 0, errNoNumber
	}
	return (float64(3600*h+60*m) + s) * 1e9, nil
}
