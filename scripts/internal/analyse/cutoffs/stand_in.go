package cutoffs

import (
	"context"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Our counts go as deep as they can within about so many nodes, which is a second's work. The time is for a slow game of the user's own.
const (
	mostNodesCounted = 8e7
	longestCounting  = 5 * time.Second
)

// ours returns the exact counts of a textbook search, from the position of some lines and as deep as they go. They
// are the same on any machine, so they need not be stored. It has none unless the lines are of a user's program.
func ours(visits search.Visits, beside []Line) Line {
	algo := catalog.Textbook(visits)
	line, deepest := Line{Label: "plybench's " + algo, Series: new(results.Series), StandsIn: true}, 0
	for _, l := range beside {
		if l.Program.Command != "" {
			deepest = max(deepest, l.deepestCounted())
		}
	}
	if deepest == 0 {
		return line
	}
	start, known := StartOf(beside[0].Series)
	if !known {
		return line
	}
	subject, err := start.Subject(catalog.Method{Algo: algo})
	ctx, cancel := context.WithTimeout(context.Background(), longestCounting)
	defer cancel()
	for depth, last, next := 1, 1.0, 1.0; err == nil && depth <= deepest && next <= mostNodesCounted; depth++ {
		var found search.Result
		if found, err = subject.Search(ctx, depth); err == nil {
			nodes := float64(found.Nodes)
			last, next = nodes, nodes*nodes/last
			line.Points = append(line.Points, results.Point{Depth: depth, Benchmark: results.NewSet().AddSample(nil, []bench.Metric{
				{Value: nodes, Unit: bench.UnitNodes}, {Value: float64(found.Expanded), Unit: bench.UnitExpanded}, {Value: float64(found.PeakNodes), Unit: bench.UnitPeak},
			}, results.Origin{})})
			if found.Complete {
				line.Stop = results.CompleteAt(depth)
				break
			}
		}
	}
	return line
}
