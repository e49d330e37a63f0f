package gate

import (
	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
)

// compareMetric adds the row for one unit of a pair, if that unit can be judged. The verdict
// of a noisy row comes later, as it depends on the others.
func (c *comparison) compareMetric(p pair, unit string) {
	before, after := p.before.Values(unit), p.after.Values(unit)
	declared := c.declared(unit)
	counted := declared.Exact || isCount(unit)
	if !counted && declared.Better == "" && unit != bench.UnitAllocs && unit != bench.UnitValue {
		return // nothing says which way is worse
	}
	if len(after) == 0 {
		c.note("%s is no longer reported by some benchmarks", unit)
		return
	}
	row := p.row(unit, results.Median(before), results.Median(after))
	metric := noisy{row, before, after, declared.Better == "higher", c.Threshold}
	// One old sample cannot show whether a metric is steady, so the new ones must.
	steady := !varies(before) && (len(before) > 1 || !varies(after))
	algo, _ := catalog.FindAlgorithm(p.key("algo"))
	fixed := isCount(unit) && p.before.Program.BuiltIn && p.after.Program.BuiltIn && algo.Visits != search.OwnTree

	switch {
	case dependsOnMachine(unit):
		if !c.sameMachine(p.before.Machine, p.after.Machine) {
			return
		}
		c.noisy = append(c.noisy, metric)
	case unit == bench.UnitAllocs:
		judgeAllocations(row, p, before, after)
	case unit == bench.UnitValue && varies(before):
		c.note("values that differ among the old samples are not compared")
		return
	case unit == bench.UnitValue:
		judgeUnchanging(row, after, "the search returns another value")
	case !counted:
		c.noisy = append(c.noisy, metric)
	case p.threads() > 1:
		c.note("counts from several threads are not exact, and are not compared")
		return
	case fixed:
		judgeUnchanging(row, after, "the counts of "+algo.Name+" are fixed by definition")
	case steady:
		judgeExact(row, after, metric.higherIsBetter, c.Tolerance)
	case declared.Better == "" && hasRate(p.after):
		c.note("counts that vary and have a rate beside them are taken to be the work of a fixed time, and the rate is judged")
		return
	default:
		metric.threshold = max(c.Threshold, c.Tolerance)
		c.noisy = append(c.noisy, metric)
	}
	c.rows = append(c.rows, row)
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
