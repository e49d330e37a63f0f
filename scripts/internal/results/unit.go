package results

import (
	"cmp"
	"regexp"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Declaration is what the "Unit" lines of a file say of a unit.
type Declaration struct {
	Exact  bool
	Better bench.Direction
}

// Unit is all that is known of a unit, ours or the user's.
type Unit struct{ bench.Unit }

// UnitOf puts together the table of package bench, what files declare, and what the name
// shows. Of two declarations, the later holds.
func UnitOf(name string, declared ...Declaration) Unit {
	u := Unit{bench.LookupUnit(name)}
	switch {
	case u.IsRate():
		u.Better = cmp.Or(u.Better, bench.Higher)
	case u.DependsOnMachine():
		u.Better = cmp.Or(u.Better, bench.Lower)
	}
	for _, d := range declared {
		u.Exact, u.Better, u.Incidental = u.Exact || d.Exact, cmp.Or(d.Better, u.Better), u.Incidental && d == Declaration{}
	}
	if u.Exact && name != bench.UnitValue { // what is counted is usually work
		u.Better = cmp.Or(u.Better, bench.Lower)
	}
	return u
}

var (
	perTime = regexp.MustCompile(`(?i)(/|[-_]per[-_])([nuµm]?s|[nuµm]?secs?|seconds?|min|minute|hour)$|^[kmg]?(nps|qps|rps|fps|flops)$`)
	aTime   = regexp.MustCompile(`(^|[-_])([nuµm]?s|sec|seconds)($|[-_/])`)
)

// IsRate reports whether u is something per time, such as MB/s or nodes/sec.
func (u Unit) IsRate() bool { return perTime.MatchString(u.Name) }

// DependsOnMachine reports whether u is a time or a rate.
func (u Unit) DependsOnMachine() bool {
	return u.Scale == bench.Nanoseconds || u.IsRate() || aTime.MatchString(u.Name)
}

// Format writes a figure for people.
func (u Unit) Format(x float64) string {
	switch u.Scale {
	case bench.Nanoseconds:
		return human.Seconds(x / 1e9)
	case bench.Bytes:
		return human.Bytes(x)
	default:
		return human.Figure(x)
	}
}

// Unit returns what the files of s, and all else, say of a unit.
func (s *Series) Unit(name string) Unit { return UnitOf(name, s.declared[name]) }
