package gate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat/combin"
)

func draw(random *rand.Rand, n, values int) []float64 {
	sample := make([]float64, n)
	for i := range sample {
		sample[i] = float64(random.IntN(values))
	}
	return sample
}

// byEnumeration tries every way to deal the samples.
func byEnumeration(low, high []float64) float64 {
	all := slices.Concat(high, low)
	wins := func(chosen []int) (sum int) {
		for _, i := range chosen {
			for _, other := range all {
				if all[i] > other {
					sum += 2
				} else if all[i] == other {
					sum++
				}
			}
		}
		return sum
	}
	deals, extreme := combin.Combinations(len(all), len(high)), 0
	for _, deal := range deals {
		if wins(deal) >= wins(deals[0]) {
			extreme++
		}
	}
	return float64(extreme) / float64(len(deals))
}

func TestTheRankTestIsExactWithTies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := 1 + random.IntN(12)
		low, high := draw(random, 1+random.IntN(7), values), draw(random, 1+random.IntN(7), values)
		if got, want := rankTest(low, high), byEnumeration(low, high); math.Abs(got-want) > 1e-9 {
			t.Fatalf("%v and %v: %v, want %v", low, high, got, want)
		}
	}
}

func TestTheRankTestAgreesWithBenchstatWhereThatIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, n := range []int{6, 20, 50} {
		a, b := draw(random, n, 1<<40), draw(random, n, 1<<40)
		got := min(1, 2*min(rankTest(a, b), rankTest(b, a)))
		want := benchmath.AssumeNothing.Compare(benchmath.NewSample(a, &benchmath.DefaultThresholds), benchmath.NewSample(b, &benchmath.DefaultThresholds)).P
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("%d a side: %v, want %v", n, got, want)
		}
	}
}

func TestSamplesThatDoNotOverlapAtAnySize(t *testing.T) {
	for _, n := range [][2]int{{30, 3}, {3, 30}, {100, 100}, {5000, 3}, {400, 400}, {20_000, 20_000}} {
		low, high := make([]float64, n[0]), slices.Repeat([]float64{1}, n[1])
		want := max(leastP, math.Exp(-logChoose(n[0]+n[1], n[1])))
		if got := rankTest(low, high); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("%v: %v, want %v", n, got, want)
		}
	}
}

func TestMergedRanksKeepTheLevel(t *testing.T) {
	const trials = 200
	random, alarms, found := rand.New(rand.NewPCG(3, 3)), 0, 0
	for range trials {
		if rankTest(draw(random, 1000, 1000), draw(random, 1000, 1000)) <= alpha {
			alarms++
		}
		if rankTest(draw(random, 1000, 1000), draw(random, 1000, 1300)) <= alpha {
			found++
		}
	}
	if alarms == 0 || alarms > 2*alpha*trials || found < trials {
		t.Errorf("%d alarms and %d changes found, in %d trials", alarms, found, trials)
	}
}

func BenchmarkRankTest(b *testing.B) {
	random := rand.New(rand.NewPCG(4, 4))
	for name, n := range map[string][2]int{"10": {10, 10}, "50": {50, 50}, "100": {100, 100}, "5000": {5000, 5000}, "5000v30": {5000, 30}} {
		low, high := draw(random, n[0], 1<<40), draw(random, n[1], 1<<40)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				rankTest(low, high)
			}
		})
	}
}
