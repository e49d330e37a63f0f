package results

import (
	"maps"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/human"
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
	bytes := LongestPosition
	for i, text := range positions {
		bytes += len(text) + len(`"",`)
		if bytes > LongestPosition {
			notes, bytes = append(notes, Note{Set: &SetPart{ID: id, Size: len(positions), First: i + 1}}), len(text)
		}
		part := notes[len(notes)-1].Set
		part.Positions = append(part.Positions, text)
	}
	return notes
}

// addSetPart keeps a part that follows on from those before it, and ignores a repeat.
func (s *Set) addSetPart(part SetPart) {
	if part.First == len(s.positions[part.ID])+1 {
		for _, text := range part.Positions {
			s.positions[part.ID] = append(s.positions[part.ID], human.Printable(text))
		}
	}
}

// Positions returns the texts of a set, or nil if the files lack them.
func (s *Set) Positions(id string) []string { return s.positions[id] }

// NineteenInTwenty returns how many of n must keep to a budget.
func NineteenInTwenty(n int) int { return n - n/20 }

// summariseSet moves the points of a series over a set to SetPoints. It leaves in their
// place the figures that 19 positions in 20 keep within, at each depth that so many finished.
func (s *Series) summariseSet(positions []string) {
	s.Positions = positions
	if !slices.ContainsFunc(s.Points, func(p Point) bool { return p.OverSet }) {
		return
	}
	s.SetPoints, s.Points = s.Points, nil
	size := len(positions)
	for _, p := range s.SetPoints {
		size = max(size, len(p.ByPosition(bench.UnitTime)))
	}
	for _, p := range s.SetPoints {
		tail := p.withoutSamples()
		tail.OverSet = false
		for _, unit := range p.Units() {
			values := slices.Sorted(maps.Values(p.ByPosition(unit)))
			if s.Unit(unit).Better == bench.Higher {
				slices.Reverse(values)
			}
			if len(values) >= NineteenInTwenty(size) {
				tail.add(unit, sample{value: values[NineteenInTwenty(size)-1]})
			}
		}
		if len(tail.Values(bench.UnitTime)) > 0 {
			s.Points = append(s.Points, Point{p.Depth, tail})
		}
	}
}
