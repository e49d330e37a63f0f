// Package growth compares one search across the sizes of a board.
package growth

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Family is boards that differ only in their size.
type Family struct {
	// Label is such as "konane".
	Label string
	// Sizes go from the smallest board to the largest.
	Sizes  []string
	Growth []Growth
}

// Growth is one way to search, at one depth, on the sizes of a family.
type Growth struct {
	Label string
	Depth int
	// Points are by size. One that was not measured has no Benchmark.
	Points []Point
}

// Point is a measurement, with the 90% interval of its seconds.
type Point struct {
	results.Point
	Low, High float64
}

// Families returns the families with at least two sizes that can be compared.
func Families(o *cutoffs.Findings) []Family {
	var labels []string
	members := map[string][]cutoffs.Line{}
	for _, line := range o.Lines() {
		if line.Key("size") == "" || len(line.Points) == 0 {
			continue
		}
		keys, _ := cutoffs.Split(line.Series)
		label := results.LabelOf(line.Base, slices.DeleteFunc(keys, func(k results.Key) bool { return k.Name == "size" || k.Name == "cpu" }))
		id := label + "\n" + line.Machine.CPU // sizes timed on different CPUs say nothing about size
		if members[id] == nil {
			labels = append(labels, label, id)
		}
		members[id] = append(members[id], line)
	}
	var families []Family
	for pair := range slices.Chunk(labels, 2) {
		if f := newFamily(pair[0], members[pair[1]]); len(f.Growth) > 0 {
			families = append(families, f)
		}
	}
	return families
}

func newFamily(label string, lines []cutoffs.Line) Family {
	f := Family{Label: label}
	var methods []string
	for _, line := range lines {
		if !slices.Contains(f.Sizes, line.Key("size")) {
			f.Sizes = append(f.Sizes, line.Key("size"))
		}
		if !slices.Contains(methods, line.Label) {
			methods = append(methods, line.Label)
		}
	}
	slices.SortStableFunc(f.Sizes, func(a, b string) int { return cmp.Compare(extent(a), extent(b)) })
	// Lines that share a figure invite comparison, so all take one depth if they can.
	shared := math.MaxInt
	for _, method := range methods {
		if depth, ok := commonDepth(labelled(lines, method), math.MaxInt); ok {
			shared = min(shared, depth)
		}
	}
	for _, method := range methods {
		same := labelled(lines, method)
		depth, ok := commonDepth(same, shared)
		if !ok {
			depth, ok = commonDepth(same, math.MaxInt)
		}
		if !ok {
			continue
		}
		g := Growth{Label: method, Depth: depth, Points: make([]Point, len(f.Sizes))}
		for _, line := range same {
			p, _ := workAt(line, depth)
			at, _ := line.Forecast.At(p.Depth)
			g.Points[slices.Index(f.Sizes, line.Key("size"))] = Point{p, at.Low, at.High}
		}
		f.Growth = append(f.Growth, g)
	}
	return f
}

func labelled(lines []cutoffs.Line, label string) []cutoffs.Line {
	return slices.DeleteFunc(slices.Clone(lines), func(l cutoffs.Line) bool { return l.Label != label })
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
func commonDepth(lines []cutoffs.Line, limit int) (depth int, ok bool) {
	most := 2
	tried := map[int]bool{}
	for _, line := range lines {
		for _, p := range line.Points {
			if tried[p.Depth] || p.Depth > limit {
				continue
			}
			tried[p.Depth] = true
			have := 0
			for _, other := range lines {
				if _, found := workAt(other, p.Depth); found {
					have++
				}
			}
			if have > most || have == most && p.Depth >= depth {
				most, depth, ok = have, p.Depth, true
			}
		}
	}
	return depth, ok
}

// workAt returns the measurement at depth, or that of a series that is complete by then.
func workAt(l cutoffs.Line, depth int) (results.Point, bool) {
	if l.Stop != nil && l.Stop.Reason == results.Complete {
		depth = min(depth, l.Stop.Depth)
	}
	return l.At(depth)
}
