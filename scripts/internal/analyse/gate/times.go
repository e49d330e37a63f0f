package gate

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// alpha is the chance, over all the benchmarks together, of calling noise significant.
const alpha = 0.05

// smallestP is the least p that the U-test can give for samples of these sizes.
func smallestP(n, m int) float64 {
	return 2 * math.Exp(-combin.LogGeneralizedBinomial(float64(n+m), float64(n)))
}

// samplesNeeded returns the fewest samples a side with which one of so many
// benchmarks could be significant.
func samplesNeeded(benchmarks int) int {
	n := 1
	for smallestP(n, n)*float64(benchmarks) > alpha {
		n++
	}
	return n
}

// compareTimes is benchstat's U-test with Holm's correction. It also returns how
// many of the pairs have samples enough to be tested.
func compareTimes(pairs []pair, threshold float64) (rows []Row, testable int) {
	floors := make([]float64, len(pairs))
	for i, p := range pairs {
		floors[i] = smallestP(len(p.before.Values(bench.UnitTime)), len(p.after.Values(bench.UnitTime)))
	}
	// Tarone's rule: a test that can never be significant does not count against the others.
	sorted := slices.Sorted(slices.Values(floors))
	family := 1
	for sort.SearchFloat64s(sorted, alpha/float64(family)) > family {
		family++
	}

	rows = make([]Row, len(pairs))
	var tested []*Row
	for i, p := range pairs {
		rows[i] = Row{Name: p.name(), Unit: bench.UnitTime, Old: p.before.Median(bench.UnitTime), New: p.after.Median(bench.UnitTime)}
		if floors[i] >= alpha/float64(family) {
			rows[i].Verdict, rows[i].Reason = Undecided, "too few samples"
			continue
		}
		rows[i].P = new(benchmath.AssumeNothing.Compare(sampleOf(p.before), sampleOf(p.after)).P)
		tested = append(tested, &rows[i])
	}
	slices.SortStableFunc(tested, func(a, b *Row) int { return cmp.Compare(*a.P, *b.P) })
	corrected := 0.0
	for i, row := range tested {
		corrected = min(1, max(corrected, *row.P*float64(len(tested)-i)))
		*row.P, row.Verdict = corrected, Pass
		switch slower := row.New > row.Old*(1+threshold); {
		case corrected > alpha && slower:
			row.Reason = "not significant"
		case corrected > alpha:
		case slower:
			row.Verdict, row.Reason = Regression, "slower"
		case row.New*(1+threshold) < row.Old:
			row.Verdict = Better
		}
	}
	return rows, len(tested)
}

func sampleOf(b *results.Benchmark) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(b.Values(bench.UnitTime)), &benchmath.DefaultThresholds)
}
