package results

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/bench"
)

// Benchmark is all the samples of one name, from one program, package and machine.
type Benchmark struct {
	// Name is without "Benchmark" and without Suffix.
	Name string
	// Suffix is the "-8" that gives GOMAXPROCS, or empty.
	Suffix  string
	Package string
	Machine Machine
	Program Program
	// Commits are those that the samples came from, in order, where the files say.
	Commits []string
	// OverSet says that each sample is of one position of a set.
	OverSet bool
	// Where is the file and line of the first sample.
	Where string
	// Run is the note of the run that took the first sample, or nil if plybench did not.
	Run *Run
	// Iterations is the fewest that any sample was averaged over.
	Iterations int

	// units are in the order first seen, and samples has a list for each.
	units   []string
	samples [][]sample
}

// sample is a [Reading] as it is stored. A large file has millions.
type sample struct {
	value           float64
	position, order int32
}

// Reading is the figure of one sample in one unit.
type Reading struct {
	Value float64
	// Position is 0 outside a set. Round counts the earlier samples of the position.
	Position, Round int
	// Order is the place of its line among all the results read, which is the order in which they were measured.
	Order int
}

func (b *Benchmark) add(unit string, samples ...sample) {
	i := slices.Index(b.units, unit)
	if i < 0 {
		i, b.units, b.samples = len(b.units), append(b.units, unit), append(b.samples, nil)
	}
	b.samples[i] = append(b.samples[i], samples...)
}

func (b *Benchmark) samplesIn(unit string) []sample {
	if i := slices.Index(b.units, unit); i >= 0 {
		return b.samples[i]
	}
	return nil
}

// withoutSamples returns a copy of b to add others to.
func (b *Benchmark) withoutSamples() *Benchmark {
	empty := *b
	empty.units, empty.samples = nil, nil
	return &empty
}

// pool adds the samples of other to b.
func (b *Benchmark) pool(other *Benchmark) {
	for i, unit := range other.units {
		b.add(unit, other.samples[i]...)
	}
	b.Commits = append(b.Commits, other.Commits...)
	b.Iterations = min(b.Iterations, other.Iterations)
}

// Units lists the units that b was measured in.
func (b *Benchmark) Units() []string { return slices.Clone(b.units) }

// Readings returns every sample in a unit, in the order read.
func (b *Benchmark) Readings(unit string) (readings []Reading) {
	rounds := map[int32]int{}
	for _, s := range b.samplesIn(unit) {
		readings = append(readings, Reading{s.value, int(s.position), rounds[s.position], int(s.order)})
		rounds[s.position]++
	}
	return readings
}

// Values returns the samples in a unit. Over a set there is one for each round through all the
// positions that report the unit: their mean, or for some units their highest.
func (b *Benchmark) Values(unit string) (values []float64) {
	if !b.OverSet {
		for _, s := range b.samplesIn(unit) {
			values = append(values, s.value)
		}
		return values
	}
	var rounds [][]float64
	for _, r := range b.Readings(unit) {
		if r.Round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[r.Round] = append(rounds[r.Round], r.Value)
	}
	for _, round := range rounds {
		slices.Sort(round) // so that the order of the lines cannot change how the sum is rounded
		switch {
		case len(round) < len(rounds[0]):
		case bench.LookupUnit(unit).Highest:
			values = append(values, slices.Max(round))
		default:
			values = append(values, stat.Mean(round, nil))
		}
	}
	return values
}

// Median returns the middle of the [Benchmark.Values] in a unit, or 0 if there is none.
func (b *Benchmark) Median(unit string) float64 { return Median(b.Values(unit)) }

// ByPosition returns the median in a unit for each position that reports it, by its number.
func (b *Benchmark) ByPosition(unit string) map[int]float64 {
	all := map[int32][]float64{}
	for _, s := range b.samplesIn(unit) {
		all[s.position] = append(all[s.position], s.value)
	}
	medians := make(map[int]float64, len(all))
	for position, values := range all {
		medians[int(position)] = Median(values)
	}
	return medians
}

// OnlyOn returns b without the positions of a set that other has no sample of.
func (b *Benchmark) OnlyOn(other *Benchmark) *Benchmark {
	if !b.OverSet || !other.OverSet {
		return b
	}
	shared, only := other.ByPosition(bench.UnitTime), b.withoutSamples()
	for i, unit := range b.units {
		only.add(unit, slices.DeleteFunc(slices.Clone(b.samples[i]), func(s sample) bool {
			_, both := shared[int(s.position)]
			return !both
		})...)
	}
	return only
}
