package results

import (
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// A series over a set of positions has the set's ID under SetKey. Each of its result lines
// is one position, whose number, from 1, is a metric: so benchstat has one row for each depth.
const (
	SetKey       = "set"
	UnitPosition = "position"
)

// LongestPosition is the most bytes in the text of a position of a set.
const LongestPosition = 8000

// SetPart is some of the positions of a set. A set takes several, to keep its lines short.
type SetPart struct {
	ID string `json:"id"`
	// Size is that of the whole set, and First the number of the first position here.
	Size      int      `json:"size"`
	First     int      `json:"first"`
	Positions []string `json:"positions"`
}

// SetNotes returns the notes that hold a set.
func SetNotes(id string, positions []string) (notes []Note) {
	const mostBytes = LongestPosition
	bytes := mostBytes
	for i, text := range positions {
		bytes += len(text) + len(`"",`)
		if bytes > mostBytes {
			notes, bytes = append(notes, Note{Set: &SetPart{ID: id, Size: len(positions), First: i + 1}}), len(text)
		}
		part := notes[len(notes)-1].Set
		part.Positions = append(part.Positions, text)
	}
	return notes
}

// AddSetPart keeps a part that follows on from those before it, and ignores a repeat.
func (s *Set) AddSetPart(part SetPart) {
	if part.First == len(s.positions[part.ID])+1 {
		for _, text := range part.Positions {
			s.positions[part.ID] = append(s.positions[part.ID], prose.Printable(text))
		}
	}
}

// Positions returns the texts of a set, or nil if the files lack them.
func (s *Set) Positions(id string) []string { return s.positions[id] }

// PositionSample is one sample on one position of a set.
type PositionSample struct {
	Position int
	// units are shared with the sample before, if they are the same.
	units  []string
	values []float64
}

// Value returns the figure in a unit, or 0 if that was not reported.
func (p PositionSample) Value(unit string) float64 {
	if i := slices.Index(p.units, unit); i >= 0 {
		return p.values[i]
	}
	return 0
}

// addOnPosition reports false if metrics are not those of a position of a set.
func (b *Benchmark) addOnPosition(metrics []bench.Metric) bool {
	at := slices.IndexFunc(metrics, func(m bench.Metric) bool { return m.Unit == UnitPosition })
	if at < 0 || !strings.Contains(b.Name, "/"+SetKey+"=") {
		return false
	}
	sample := PositionSample{int(metrics[at].Value), make([]string, 0, len(metrics)-1), make([]float64, 0, len(metrics)-1)}
	for _, m := range metrics {
		if m.Unit != UnitPosition {
			sample.units, sample.values = append(sample.units, m.Unit), append(sample.values, m.Value)
			b.add(m.Unit) // so that it is among the units; averageOverPositions gives it values
		}
	}
	if last := len(b.OnPositions) - 1; last >= 0 && slices.Equal(b.OnPositions[last].units, sample.units) {
		sample.units = b.OnPositions[last].units
	}
	b.OnPositions = append(b.OnPositions, sample)
	return true
}

// averageOverPositions gives a benchmark over a set one sample for each round through all
// the positions that report a unit: their mean, or for some units their highest.
func (b *Benchmark) averageOverPositions() {
	for i, m := range b.metrics {
		var rounds [][]float64
		for _, r := range b.Readings(m.unit) {
			if r.Round == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[r.Round] = append(rounds[r.Round], r.Value)
		}
		b.metrics[i].values = nil
		for _, round := range rounds {
			slices.Sort(round) // so that the order of the lines cannot change how the sum is rounded
			switch {
			case len(round) < len(rounds[0]):
			case bench.LookupUnit(m.unit).Highest:
				b.add(m.unit, round[len(round)-1])
			default:
				b.add(m.unit, stat.Mean(round, nil))
			}
		}
	}
}

// OnlyOn returns b without the positions of a set that other has no sample of.
func (b *Benchmark) OnlyOn(other *Benchmark) *Benchmark {
	if len(b.OnPositions) == 0 || len(other.OnPositions) == 0 {
		return b
	}
	shared, only := other.ByPosition(bench.UnitTime), *b
	only.metrics, only.OnPositions, only.order = slices.Clone(b.metrics), nil, nil
	for i, sample := range b.OnPositions {
		if _, both := shared[sample.Position]; both {
			only.OnPositions, only.order = append(only.OnPositions, sample), append(only.order, b.order[i])
		}
	}
	only.averageOverPositions()
	return &only
}

// Reading is the figure of one sample in one unit.
type Reading struct {
	Value float64
	// Position is 0 outside a set. Round counts the earlier samples of the position.
	Position, Round int
	// Order is the place of its line among all the results read, which is the order in which they were measured.
	Order int
}

// Readings returns every sample in a unit. Over a set, those are the samples of each position.
func (b *Benchmark) Readings(unit string) (readings []Reading) {
	if len(b.OnPositions) == 0 {
		for i, value := range b.Values(unit) {
			readings = append(readings, Reading{value, 0, i, b.order[min(i, len(b.order)-1)]})
		}
		return readings
	}
	rounds := map[int]int{}
	for i, sample := range b.OnPositions {
		if at := slices.Index(sample.units, unit); at >= 0 {
			readings = append(readings, Reading{sample.values[at], sample.Position, rounds[sample.Position], b.order[i]})
			rounds[sample.Position]++
		}
	}
	return readings
}

// ByPosition returns the median in a unit for each position that reports it, by its number.
func (b *Benchmark) ByPosition(unit string) map[int]float64 {
	all := map[int][]float64{}
	for _, r := range b.Readings(unit) {
		all[r.Position] = append(all[r.Position], r.Value)
	}
	medians := make(map[int]float64, len(all))
	for position, values := range all {
		medians[position] = Median(values)
	}
	return medians
}

// NineteenInTwenty returns how many of n must keep to a budget.
func NineteenInTwenty(n int) int { return n - n/20 }

// summariseSet moves the points of a series over a set to SetPoints. It leaves in their
// place the figures that 19 positions in 20 keep within, at each depth that so many finished.
func (s *Series) summariseSet(positions []string) {
	if !slices.ContainsFunc(s.Points, func(p Point) bool { return len(p.OnPositions) > 0 }) {
		s.Positions = positions
		return
	}
	s.SetPoints, s.Points, s.Positions = s.Points, nil, positions
	size := len(positions)
	for _, p := range s.SetPoints {
		size = max(size, len(p.ByPosition(bench.UnitTime)))
	}
	for _, p := range s.SetPoints {
		tail := *p.Benchmark
		tail.metrics = nil
		for _, unit := range p.Units() {
			values := slices.Sorted(maps.Values(p.ByPosition(unit)))
			if s.Unit(unit).Better == bench.Higher {
				slices.Reverse(values)
			}
			if len(values) >= NineteenInTwenty(size) {
				tail.add(unit, values[NineteenInTwenty(size)-1])
			}
		}
		if len(tail.Values(bench.UnitTime)) > 0 {
			s.Points = append(s.Points, Point{p.Depth, &tail})
		}
	}
}
