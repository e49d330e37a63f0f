package regress

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// mostSamples is how many samples the turns of a benchmark are made into.
const mostSamples = 10

// pool adds a turn to those of its side.
func pool(turns, turn *results.Set) {
	maps.Copy(turns.Units, turn.Units)
	for _, b := range turn.Benchmarks {
		for _, unit := range b.Units() {
			for _, value := range b.Values(unit) {
				turns.AddSample(benchfmt.Name(b.Name+b.Suffix), []bench.Metric{{Value: value, Unit: unit}}, results.Origin{Package: b.Package, Machine: b.Machine})
			}
		}
	}
}

// samplesOf returns the turns of one side as "go test" would print them.
func samplesOf(turns *results.Set) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(turns.Units)) {
		if turns.Units[name].Exact {
			fmt.Fprintf(&text, "Unit %s assume=exact\n", name)
		}
		if better := turns.Units[name].Better; better != "" {
			fmt.Fprintf(&text, "Unit %s better=%s\n", name, better)
		}
	}
	all := turns.Benchmarks
	for i, b := range all {
		if i == 0 || all[i-1].Package != b.Package {
			fmt.Fprintf(&text, "goos: %s\ngoarch: %s\npkg: %s\n", b.Machine.OS, b.Machine.Arch, b.Package)
			if b.Machine.CPU != "" {
				fmt.Fprintf(&text, "cpu: %s\n", b.Machine.CPU)
			}
		}
		text.WriteString(deal(b))
		if i == len(all)-1 || all[i+1].Package != b.Package {
			text.WriteString("PASS\n")
		}
	}
	return text.String()
}

// deal gives the turns out to the samples like cards, so that every sample spans the whole
// run and a slow spell falls on all alike.
func deal(b *results.Benchmark) (lines string) {
	for sample := range mostSamples {
		var metrics []bench.Metric
		turns := 0
		for _, unit := range b.Units() {
			var hand []float64
			for i, values := sample, b.Values(unit); i < len(values); i += mostSamples {
				hand = append(hand, values[i])
			}
			if len(hand) > 0 {
				metrics, turns = append(metrics, bench.Metric{Value: middle(hand, unit), Unit: unit}), max(turns, len(hand))
			}
		}
		if turns > 0 {
			lines += results.ResultLine(b.Name+b.Suffix, turns, metrics)
		}
	}
	return lines
}

// middle is the geometric mean of times, which one stalled turn does not carry. Of any other
// unit it is one of the readings, so that an exact metric stays exact.
func middle(hand []float64, unit string) float64 {
	slices.Sort(hand)
	if unit == bench.UnitTime && hand[0] > 0 {
		return stat.GeometricMean(hand, nil)
	}
	return hand[(len(hand)-1)/2]
}
