package gate

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

var (
	trials = flag.Int("trials", 40, "the pairs of runs to simulate for each figure")
	seed   = flag.Uint64("seed", 1, "the seed of the simulation")
)

// simulated is a suite on a machine. Its noise is given as standard deviations of a logarithm.
type simulated struct {
	benchmarks, samples int
	// spread is that of a sample. drift is that of a benchmark's level in one run, and of half as much for the whole run.
	spread, drift float64
}

// run makes the first benchmark slower by a factor. One sample in twenty stalls, for up to twice the time.
func (s simulated) run(random *rand.Rand, slowdown float64) *results.Set {
	set, whole := results.NewSet(), random.NormFloat64()*s.drift/2
	for b := range s.benchmarks {
		level := 1000 * slowdown * math.Exp(whole+random.NormFloat64()*s.drift)
		for range s.samples {
			ns := level * math.Exp(random.NormFloat64()*s.spread)
			if random.IntN(20) == 0 {
				ns *= 1 + random.Float64()
			}
			set.AddSample(fmt.Append(nil, "B", b), []bench.Metric{{Value: ns, Unit: bench.UnitTime}}, results.Origin{})
		}
		slowdown = 1
	}
	return set
}

// rate returns the share of trials that met the condition.
func (s simulated) rate(slowdown float64, met func(*Report) bool) float64 {
	random, count := rand.New(rand.NewPCG(*seed, 0)), 0
	for range *trials {
		if met(Compare(s.run(random, 1), s.run(random, slowdown), Options{Threshold: 0.1})) {
			count++
		}
	}
	return float64(count) / float64(*trials)
}

func TestFalseAlarmsAreRareAndSlowdownsAreCaught(t *testing.T) {
	alarm := func(r *Report) bool { return r.Verdict != Pass }
	caught := func(r *Report) bool { return r.Rows[0].Verdict == Regression }
	for _, c := range []struct {
		simulated
		mostAlarms, slowdown, leastCaught float64
	}{
		{simulated{1, 6, 0.02, 0.01}, 0.05, 1.2, 0.85},
		{simulated{12, 10, 0.03, 0}, 0.05, 1.2, 0.9},
		{simulated{12, 10, 0.06, 0}, 0.1, 1.2, 0.8},
		{simulated{84, 6, 0.02, 0.01}, 0.1, 1.2, 0.8},
		{simulated{84, 6, 0.05, 0.03}, 0.1, 1.5, 0.85},
		{simulated{84, 6, 0.08, 0.08}, 0.15, 2, 0.8},
	} {
		alarms := c.rate(1, alarm)
		if found := c.rate(c.slowdown, caught); alarms > c.mostAlarms || found < c.leastCaught {
			t.Errorf("%+v: false alarms %.2f, and caught %.2f", c, alarms, found)
		}
		if testing.Verbose() {
			t.Logf("%+v: false alarms %.3f; caught of 1.2x %.3f, 1.5x %.3f, 2x %.3f", c.simulated, alarms, c.rate(1.2, caught), c.rate(1.5, caught), c.rate(2, caught))
		}
	}
}
