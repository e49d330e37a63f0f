package results

import (
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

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

// PositionSample is one sample on one position of a set. A figure that was not reported is 0.
type PositionSample struct {
	Position int
	// figures go by positionUnits.
	figures [len(positionUnits)]float64
}

var positionUnits = [...]string{bench.UnitTime, bench.UnitNodes, bench.UnitExpanded, bench.UnitPeak, bench.UnitValue, bench.UnitTable, bench.UnitAllocs}

// Value returns the figure in a unit.
func (p PositionSample) Value(unit string) float64 {
	if i := slices.Index(positionUnits[:], unit); i >= 0 {
		return p.figures[i]
	}
	return 0
}

// addOnPosition reports false if metrics are not those of a position of a set.
func (b *Benchmark) addOnPosition(metrics []bench.Metric) bool {
	at := slices.IndexFunc(metrics, func(m bench.Metric) bool { return m.Unit == UnitPosition })
	if at < 0 || !strings.Contains(b.Name, "/"+SetKey+"=") {
		return false
	}
	sample := PositionSample{Position: int(metrics[at].Value)}
	for _, m := range metrics {
		if i := slices.Index(positionUnits[:], m.Unit); i >= 0 {
			sample.figures[i] = m.Value
			b.add(m.Unit) // so that it is among the units; averageOverPositions gives it values
		}
	}
	b.OnPositions = append(b.OnPositions, sample)
	return true
}

// averageOverPositions gives a benchmark over a set one sample for each round through all
// its positions: their mean.
func (b *Benchmark) averageOverPositions() {
	var sums []PositionSample // by round, with Position counting what was added
	taken := map[int]int{}
	for _, sample := range b.OnPositions {
		round := taken[sample.Position]
		taken[sample.Position]++
		if round == len(sums) {
			sums = append(sums, PositionSample{})
		}
		sums[round].Position++
		floats.Add(sums[round].figures[:], sample.figures[:])
	}
	for i, m := range b.metrics {
		b.metrics[i].values = nil
		for _, sum := range sums {
			if sum.Position == len(taken) {
				b.add(m.unit, sum.Value(m.unit)/float64(len(taken)))
			}
		}
	}
}

// ByPosition returns the median in a unit for each position that has a sample, by its number.
func (b *Benchmark) ByPosition(unit string) map[int]float64 {
	all := map[int][]float64{}
	for _, sample := range b.OnPositions {
		all[sample.Position] = append(all[sample.Position], sample.Value(unit))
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
		for _, unit := range []string{bench.UnitTime, bench.UnitNodes, bench.UnitExpanded, bench.UnitPeak, bench.UnitTable} {
			if values := slices.Sorted(maps.Values(p.ByPosition(unit))); len(values) >= NineteenInTwenty(size) && len(p.Values(unit)) > 0 {
				tail.add(unit, values[NineteenInTwenty(size)-1])
			}
		}
		if len(tail.metrics) > 0 {
			s.Points = append(s.Points, Point{p.Depth, &tail})
		}
	}
}
