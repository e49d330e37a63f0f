package hotspots

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// values says which of a sample's values is which. A profile lists its own, in any order.
type values struct {
	// weight is the index of the CPU time, or of whatever stands for it.
	weight int
	// count is the index of the number of samples, or -1.
	count int
	// period is the weight of one sample, or 0 if the profile does not say.
	period int64
}

func valuesOf(p *profile.Profile) (values, error) {
	isCPU := func(t *profile.ValueType) bool {
		return t != nil && slices.ContainsFunc([]string{"cpu", "cycles", "task-clock"}, func(kind string) bool { return strings.HasPrefix(strings.ToLower(t.Type), kind) })
	}
	// Profiles made from Linux perf have a pair such as "cycles_sample" and "cycles_event".
	isCount := func(t *profile.ValueType) bool { return strings.HasSuffix(strings.TrimSuffix(t.Type, "s"), "sample") }
	v := values{
		weight: slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return isCPU(t) && !isCount(t) }),
		count:  slices.IndexFunc(p.SampleType, isCount),
	}
	if v.weight < 0 && (isCPU(p.PeriodType) || len(p.SampleType) == 1) {
		v.weight = v.count
	}
	if v.weight < 0 {
		var kinds []string
		for _, t := range p.SampleType {
			kinds = append(kinds, t.Type)
		}
		return v, fmt.Errorf("is not a CPU profile: it measures %.200q", strings.Join(kinds, ", "))
	}
	if unit := p.SampleType[v.weight].Unit; unit == "count" && v.count < 0 {
		v.count = v.weight
	} else if p.PeriodType != nil && p.PeriodType.Unit == unit {
		v.period = p.Period
	}
	return v, nil
}

// samplesIn returns how many times the profiler saw the stack of s, which is at least once.
func (v values) samplesIn(s *profile.Sample) int64 {
	switch {
	case v.count >= 0:
		return max(1, s.Value[v.count])
	case v.period > 0:
		return max(1, s.Value[v.weight]/v.period)
	}
	return 1
}
