// Package human writes figures, lists and paths for people, and reads figures as people write them.
package human

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Seconds writes a time to three figures, in a unit from nanoseconds to years.
func Seconds(s float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	units := []struct {
		below, size float64
		name        string
	}{
		{0.9995e-6, 1e-9, "ns"}, {0.9995e-3, 1e-6, "µs"}, {0.9995, 1e-3, "ms"}, {2 * minute, 1, "s"},
		{0.999 * hour, minute, "min"}, {2 * day, hour, "h"}, {2 * year, day, "days"},
	}
	if s == 0 {
		return "0 s"
	}
	for _, u := range units {
		if s < u.below {
			return Figure(s/u.size) + " " + u.name
		}
	}
	return Figure(s/year) + " years"
}

// SecondsAgainst is [Seconds] for a time that rounding must not seem to bring within a limit.
func SecondsAgainst(s, limit float64) string {
	if s > limit && Seconds(s) == Seconds(limit) {
		return "just over " + Seconds(s)
	}
	return Seconds(s)
}

// Figure writes x to three significant figures, as people do: "1.5", "12,300" or "390 billion".
func Figure(x float64) string {
	const smallest = 1e-7
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return fmt.Sprint(x)
	}
	names := []string{"million", "billion", "trillion", "quadrillion"}
	text := strconv.FormatFloat(x, 'e', 2, 64)
	digits, exponent, _ := strings.Cut(text, "e")
	rounded, _ := strconv.ParseFloat(text, 64) // these three parse what was just written
	mantissa, _ := strconv.ParseFloat(digits, 64)
	power, _ := strconv.Atoi(exponent)
	switch name := power/3 - 2; {
	case name >= len(names) || x != 0 && math.Abs(x) < smallest:
		return fmt.Sprintf("%g × 10^%d", mantissa, power)
	case name >= 0:
		return Figure(mantissa*math.Pow10(power%3)) + " " + names[name]
	}
	return humanize.Commaf(rounded)
}

// Count writes a count in full, with its thousands marked.
func Count(n float64) string {
	if math.Abs(n) >= 1e15 {
		return Figure(n)
	}
	return humanize.Commaf(math.Round(n*100) / 100)
}

// Bytes writes a size in binary units.
func Bytes(n float64) string { return humanize.IBytes(uint64(min(max(n, 0), 1<<62))) }

// Percent writes a fraction as a percentage, to two figures or to the whole per cent.
func Percent(fraction float64) string {
	if p := 100 * fraction; p < 9.95 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(p, 'e', 1, 64), 64)
		return Figure(rounded) + "%"
	}
	return fmt.Sprintf("%.0f%%", 100*fraction)
}

// Signed writes a whole number with its sign.
func Signed(x float64) string {
	if math.Round(x) == 0 {
		return "0"
	}
	return fmt.Sprintf("%+.0f", x)
}
