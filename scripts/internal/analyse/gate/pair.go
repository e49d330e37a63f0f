package gate

import (
	"slices"
	"strconv"

	"github.com/plybench/plybench/scripts/internal/results"
)

// pair is one benchmark before and after a change.
type pair struct{ before, after *results.Benchmark }

func wholeName(b *results.Benchmark) string { return b.Name + b.Suffix }

func (p pair) row(unit string, before, after float64) *Row {
	return &Row{Name: wholeName(p.after), Package: p.after.Package, Unit: unit, Old: before, New: after, Verdict: Pass}
}

func (p pair) key(name string) string {
	_, keys := results.SplitName(p.after.Name)
	return keys.Get(name)
}

func (p pair) threads() int {
	threads, _ := strconv.Atoi(p.key("threads"))
	return threads
}

// side is the benchmarks of one file, and what pairing needs to know of them as a whole.
type side struct {
	benchmarks []*results.Benchmark
	packages   map[string]bool
	// suffixes has those that are in use in each place.
	suffixes map[place]map[string]bool
}

type place struct {
	pkg     string
	machine results.Machine
}

func newSide(benchmarks []*results.Benchmark) side {
	s := side{benchmarks, map[string]bool{}, map[place]map[string]bool{}}
	for _, b := range benchmarks {
		at := place{b.Package, b.Machine}
		if s.suffixes[at] == nil {
			s.suffixes[at] = map[string]bool{}
		}
		s.packages[b.Package], s.suffixes[at][b.Suffix] = true, true
	}
	return s
}

// bareName leaves out a suffix that only gives the machine's cores. One that differs within a
// package tells benchmarks apart: it is from "-cpu 1,2", or part of a name such as "ply-3".
func (s side) bareName(b *results.Benchmark) string {
	if b.Run != nil || len(s.suffixes[place{b.Package, b.Machine}]) == 1 {
		return b.Name
	}
	return wholeName(b)
}

// likeness is what two benchmarks must share to be paired in one pass.
type likeness struct {
	name, pkg        string
	command, program string
	machine          results.Machine
}

// match pairs benchmarks, by ever looser likeness, wherever that leaves no doubt.
func match(before, after []*results.Benchmark) (pairs []pair, vanished, added []*results.Benchmark) {
	sides := [2]side{newSide(before), newSide(after)}
	partner := map[*results.Benchmark]*results.Benchmark{}
	for _, scope := range []func(*results.Benchmark) likeness{
		func(b *results.Benchmark) likeness {
			return likeness{pkg: b.Package, machine: b.Machine, command: b.Program.Command, program: b.Program.Name}
		},
		func(b *results.Benchmark) likeness {
			return likeness{pkg: b.Package, machine: b.Machine, command: b.Program.Command}
		},
		func(b *results.Benchmark) likeness {
			return likeness{pkg: b.Package, machine: b.Machine, program: b.Program.Name}
		},
		func(b *results.Benchmark) likeness { return likeness{pkg: b.Package, machine: b.Machine} },
		func(b *results.Benchmark) likeness { return likeness{pkg: b.Package, command: b.Program.Command} },
		func(b *results.Benchmark) likeness { return likeness{pkg: b.Package} },
		func(b *results.Benchmark) likeness { // a package that one side lacks may have been renamed
			if sides[0].packages[b.Package] && sides[1].packages[b.Package] {
				return likeness{pkg: b.Package}
			}
			return likeness{}
		},
	} {
		// On one core there is no "-N", so either side alone may have one to leave out.
		for _, bare := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			pairAlike(sides, partner, func(i int, b *results.Benchmark) likeness {
				id := scope(b)
				id.name = wholeName(b)
				if bare[i] {
					id.name = sides[i].bareName(b)
				}
				return id
			})
		}
	}
	for _, b := range before {
		if partner[b] != nil {
			pairs = append(pairs, pair{b, partner[b]})
		}
	}
	paired := func(b *results.Benchmark) bool { return partner[b] != nil }
	return pairs, slices.DeleteFunc(slices.Clone(before), paired), slices.DeleteFunc(slices.Clone(after), paired)
}

// pairAlike makes partners of two benchmarks that are the only ones left with their likeness.
func pairAlike(sides [2]side, partner map[*results.Benchmark]*results.Benchmark, likenessOf func(side int, b *results.Benchmark) likeness) {
	groups := map[likeness][2][]*results.Benchmark{}
	for i, s := range sides {
		for _, b := range s.benchmarks {
			if id := likenessOf(i, b); partner[b] == nil {
				group := groups[id]
				group[i] = append(group[i], b)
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
