package gate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchunit"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

var (
	perTime = regexp.MustCompile(`(?i)(/|[-_]per[-_])([nuµm]?s|[nuµm]?secs?|seconds?|min|minute|hour)$|^[kmg]?(nps|qps|rps|fps|flops)$`)
	seconds = regexp.MustCompile(`(^|[-_])([uµm]?s|sec|seconds)($|[-_/])`)
)

// isRate reports whether a unit is something per time, such as MB/s or nodes/sec.
func isRate(unit string) bool { return perTime.MatchString(unit) }

// dependsOnMachine reports whether a unit is a time or a rate.
func dependsOnMachine(unit string) bool {
	_, tidy := benchunit.Tidy(1, unit)
	return isRate(unit) || seconds.MatchString(tidy)
}

func isCount(unit string) bool { u := bench.LookupUnit(unit); return u.Exact && u.Scale == bench.Count }

// declared returns what the two files, or else the unit's name, say of a unit.
func (c *comparison) declared(unit string) results.Unit {
	before, after := c.before.Units[unit], c.after.Units[unit]
	u := results.Unit{Exact: before.Exact || after.Exact, Better: cmp.Or(after.Better, before.Better)}
	switch {
	case u.Better != "":
	case isRate(unit):
		u.Better = "higher"
	case unit == bench.UnitTime:
		u.Better = "lower"
	}
	return u
}

// hasRate reports whether b also gives its work per time, as nodes/s beside nodes/op.
func hasRate(b *results.Benchmark) bool {
	return slices.ContainsFunc(b.Units(), func(unit string) bool { return isRate(unit) && !strings.HasSuffix(unit, "B/s") })
}
