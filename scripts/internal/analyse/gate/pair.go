package gate

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// pair is one benchmark before and after a change.
type pair struct{ before, after *results.Benchmark }

func (p pair) name() string { return p.after.Name + p.after.Suffix }

func (p pair) key(name string) string {
	_, keys := results.SplitName(p.after.Name)
	return keys.Get(name)
}

// match pairs benchmarks, by ever looser likeness, wherever that leaves no doubt.
func match(before, after []*results.Benchmark) (pairs []pair, vanished, added []string) {
	type naming func(*results.Benchmark) string
	whole := func(b *results.Benchmark) string { return b.Name + b.Suffix }
	bare := func(b *results.Benchmark) string { return b.Name }
	partner := map[*results.Benchmark]*results.Benchmark{}
	for _, scope := range []naming{
		func(b *results.Benchmark) string { return b.Package + "\n" + b.Machine.CPU },
		func(b *results.Benchmark) string { return b.Package },
		func(*results.Benchmark) string { return "" },
	} {
		// On one core there is no "-N", so what looks like one may belong to the name.
		for _, names := range [][2]naming{{whole, whole}, {whole, bare}, {bare, whole}, {bare, bare}} {
			groups := map[[2]string][2][]*results.Benchmark{}
			for side, benchmarks := range [][]*results.Benchmark{before, after} {
				for _, b := range benchmarks {
					if id := [2]string{scope(b), names[side](b)}; partner[b] == nil {
						group := groups[id]
						group[side] = append(group[side], b)
						groups[id] = group
					}
				}
			}
			for _, group := range groups {
				if len(group[0]) == 1 && len(group[1]) == 1 {
					partner[group[0][0]], partner[group[1][0]] = group[1][0], group[0][0]
				}
			}
		}
	}
	unpaired := func(benchmarks []*results.Benchmark) []string {
		names := []string{}
		for _, b := range slices.DeleteFunc(slices.Clone(benchmarks), func(b *results.Benchmark) bool { return partner[b] != nil }) {
			names = append(names, whole(b))
		}
		return names
	}
	for _, b := range before {
		if partner[b] != nil {
			pairs = append(pairs, pair{b, partner[b]})
		}
	}
	return pairs, unpaired(before), unpaired(after)
}
