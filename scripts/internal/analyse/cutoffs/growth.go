package cutoffs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// SizeFamily is boards that differ only in their size.
type SizeFamily struct {
	// Label is such as "konane".
	Label string
	// Sizes go from the smallest board to the largest, and Boards has the label of each.
	Sizes, Boards []string
	Growth        []Growth
}

// Growth is one way to search, at one depth, on the sizes of a family.
type Growth struct {
	Label string
	Depth int
	// Points are those that were measured, from the smallest board.
	Points []SizePoint

	takesDepth bool
}

// Title names the search with any depth, which is called by the given word.
func (g Growth) Title(depthKey string) string {
	if !g.takesDepth {
		return g.Label
	}
	return fmt.Sprintf("%s at %s %d", g.Label, depthKey, g.Depth)
}

// SizePoint is a measurement, with the 90% interval of its seconds.
type SizePoint struct {
	results.Point
	// Size is an index of the family's Sizes.
	Size      int
	Low, High float64
}

// SizeFamilies returns the families with at least two sizes that can be compared.
func SizeFamilies(o *Findings) (families []SizeFamily) {
	sized := slices.DeleteFunc(o.Lines(), func(l Line) bool { return l.Key("size") == "" || len(l.Points) == 0 })
	// Sizes timed on different CPUs say nothing about size.
	for _, lines := range lo.PartitionBy(sized, func(l Line) [2]string { return [2]string{familyLabel(l), l.Machine.CPU} }) {
		if f := newFamily(lines); len(f.Growth) > 0 {
			families = append(families, f)
		}
	}
	return families
}

// familyLabel takes the positions that are as many plies into a game for the same, as no two sizes have the same moves.
func familyLabel(l Line) string {
	keys, _ := Split(l.Series)
	if at := slices.IndexFunc(keys, func(k results.Key) bool { return k.Name == "pos" }); at >= 0 {
		if start, known := StartOf(l.Series); known && start.Setup().Position == "" {
			keys[at] = results.Key{Value: "after " + human.Plies(start.Ply())}
		}
	}
	return results.LabelOf(l.Base, slices.DeleteFunc(keys, func(k results.Key) bool { return k.Name == "size" || k.Name == "cpu" }))
}

func newFamily(lines []Line) SizeFamily {
	f := SizeFamily{Label: familyLabel(lines[0])}
	each := lo.UniqBy(lines, func(l Line) string { return l.Key("size") })
	slices.SortStableFunc(each, func(a, b Line) int { return cmp.Compare(extent(a.Key("size")), extent(b.Key("size"))) })
	for _, l := range each {
		f.Sizes, f.Boards = append(f.Sizes, l.Key("size")), append(f.Boards, l.Board)
	}
	lines = lo.Filter(lines, func(l Line, _ int) bool { return slices.Contains(f.Boards, l.Board) })
	methods := lo.PartitionBy(lines, func(l Line) string { return l.Label })
	// Lines that share a figure invite comparison, so all take one depth if they can.
	shared := math.MaxInt
	for _, same := range methods {
		if depth, ok := commonDepth(same, math.MaxInt); ok {
			shared = min(shared, depth)
		}
	}
	for _, same := range methods {
		depth, ok := commonDepth(same, shared)
		if !ok {
			depth, ok = commonDepth(same, math.MaxInt)
		}
		if ok {
			f.Growth = append(f.Growth, f.growthAt(same, depth))
		}
	}
	return f
}

func (f SizeFamily) growthAt(lines []Line, depth int) Growth {
	g := Growth{Label: lines[0].Label, Depth: depth, takesDepth: lines[0].TakesDepth()}
	for _, line := range lines {
		if p, measured := line.WorkAt(depth); measured {
			at, _ := line.Forecast.At(p.Depth)
			g.Points = append(g.Points, SizePoint{p, slices.Index(f.Sizes, line.Key("size")), at.Low, at.High})
		}
	}
	slices.SortFunc(g.Points, func(a, b SizePoint) int { return a.Size - b.Size })
	return g
}

func extent(size string) float64 {
	if x, err := strconv.ParseFloat(size, 64); err == nil {
		return x
	}
	s, _ := game.ParseSize(size) // a size that is only a word keeps its place
	return float64(s.Area())
}

// commonDepth returns the deepest of the depths up to limit that the most lines
// have, if at least two have one.
func commonDepth(lines []Line, limit int) (depth int, ok bool) {
	var depths []int
	for _, line := range lines {
		for _, p := range line.Points {
			depths = append(depths, p.Depth)
		}
	}
	slices.Sort(depths)
	most := 2
	for _, d := range slices.Compact(depths) {
		have := lo.CountBy(lines, func(l Line) bool {
			_, measured := l.WorkAt(d)
			return measured
		})
		if d <= limit && have >= most {
			most, depth, ok = have, d, true
		}
	}
	return depth, ok
}
