package gate

import (
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
)

// compareMetric adds the row for one unit of a pair, if that unit can be judged. The verdict
// of a noisy row comes later, as it depends on the others.
func (c *comparison) compareMetric(p pair, name string) {
	before, after := p.before.Values(name), p.after.Values(name)
	unit := results.UnitOf(name, c.before.Units[name], c.after.Units[name])
	if unit.Incidental || len(before) == 0 {
		return
	}
	if len(after) == 0 {
		c.note("%s is no longer reported by some benchmarks", name)
		return
	}
	row := p.row(name, results.Median(before), results.Median(after))
	metric := noisy{row, before, after, unit, c.Threshold}
	// One old sample cannot show whether a metric is steady, so the new ones must.
	steady := !varies(before) && (len(before) > 1 || !varies(after))
	algo, _ := catalog.FindAlgorithm(p.key("algo"))
	fixed := unit.Scale == bench.Count && p.before.Program.BuiltIn && p.after.Program.BuiltIn && algo.Visits != search.OwnTree

	switch {
	case unit.DependsOnMachine():
		if !c.sameMachine(p.before.Machine, p.after.Machine) {
			return
		}
		c.noisy = append(c.noisy, metric)
	case name == bench.UnitAllocs:
		judgeAllocations(row, p, before, after)
	case name == bench.UnitValue && varies(before):
		c.note("values that differ among the old samples are not compared")
		return
	case name == bench.UnitValue:
		judgeUnchanging(row, p, "the search returns another value")
	case unit.Better == "":
		if row.Old != row.New {
			c.note("%[1]s changed, but is not judged: say which way is better with a line in either file, such as \"Unit %[1]s better=lower\"", name)
		}
		return
	case !unit.Exact:
		c.noisy = append(c.noisy, metric)
	case p.threads() > 1:
		c.note("counts from several threads are not exact, and are not compared")
		return
	case fixed:
		judgeUnchanging(row, p, "the counts of "+algo.Name+" are fixed by definition")
	case steady:
		judgeExact(row, after, unit.Better, c.Tolerance)
	case c.before.Units[name].Better+c.after.Units[name].Better == "" && hasRate(p.after):
		c.note("counts that vary and have a rate beside them are taken to be the work of a fixed time, and the rate is judged")
		return
	default:
		metric.threshold = max(c.Threshold, c.Tolerance)
		c.noisy = append(c.noisy, metric)
	}
	c.rows = append(c.rows, row)
}

// hasRate reports whether b also gives its work per time, as nodes/s beside nodes/op.
func hasRate(b *results.Benchmark) bool {
	return slices.ContainsFunc(b.Units(), func(unit string) bool { return results.UnitOf(unit).IsRate() && !strings.HasSuffix(unit, "B/s") })
}

// sameMachine reports whether times from a and b may be compared, and notes any doubt.
func (c *comparison) sameMachine(a, b results.Machine) bool {
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	if differ(a.CPU, b.CPU) || differ(a.OS, b.OS) || differ(a.Arch, b.Arch) {
		c.note("times and rates are not compared, as they come from different CPUs or systems: %s and %s", a, b)
		return false
	}
	if a != b {
		c.note("one file does not name its CPU or system, and is taken to be from the same one")
	}
	return true
}
