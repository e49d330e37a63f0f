package estimate

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Sampler is a subject's EstimateMinimax or EstimateMinimal.
type Sampler func(context.Context, treesize.Survey) ([]treesize.Estimate, error)

// Sizes samples a tree down to a depth. It also returns the depth at which the tree ends, or 0.
func (sample Sampler) Sizes(ctx context.Context, depth int, spend time.Duration, seed uint64) (sizes forecast.Sizes, completeAt int, err error) {
	estimates, err := sample(ctx, treesize.Survey{Spend: max(spend, 1), MaxNodes: math.MaxFloat64, MaxDepth: min(depth, search.MaxDepth), Seed: seed})
	sizes = forecast.Sizes{0: 0}
	for _, e := range estimates {
		sizes[e.Depth] = math.Log(e.Nodes)
		if e.Complete {
			completeAt = e.Depth
		}
	}
	return sizes, completeAt, err
}

// steadySizes are the same on every run: the least spend gives one small walk, which no clock can change.
func (sample Sampler) steadySizes(ctx context.Context, depth int) forecast.Sizes {
	const walks = 24
	var all []forecast.Sizes
	deepest := 0
	for seed := range uint64(walks) {
		sizes, _, err := sample.Sizes(ctx, depth, 1, seed)
		if err != nil || len(sizes) == 1 {
			return nil
		}
		all, deepest = append(all, sizes), max(deepest, len(sizes)-1)
	}
	means := forecast.Sizes{}
	for depth := range deepest + 1 {
		var sum float64
		for _, sizes := range all {
			sum += math.Exp(sizes[min(depth, len(sizes)-1)])
		}
		means[depth] = math.Log(sum / walks)
	}
	return means
}

// Shape returns the trees below the position that a series names, the same on every run. It is
// zero if that position is not known.
func Shape(ctx context.Context, s *results.Series) forecast.Shape {
	start, known := cutoffs.StartOf(s)
	if !known || len(s.Points) == 0 {
		return forecast.Shape{}
	}
	algorithm, err := catalog.FindAlgorithm(s.Key("algo"))
	if err != nil || algorithm.Depthless {
		algorithm = search.Algorithm{Name: catalog.Textbook(search.WholeTree)}
	}
	subject, err := start.Subject(catalog.Method{Algo: algorithm.Name})
	if err != nil {
		return forecast.Shape{}
	}
	return ShapeOf(ctx, subject, algorithm, s.Points[len(s.Points)-1].Depth)
}

// ShapeOf is [Shape] for any subject, to well past a depth.
func ShapeOf(ctx context.Context, subject catalog.Subject, algorithm search.Algorithm, depth int) forecast.Shape {
	const beyond = 24
	shape := forecast.Shape{Whole: Sampler(treesize.Of(subject).EstimateMinimax).steadySizes(ctx, depth+beyond)}
	if algorithm.Visits == search.AlphaBetaTree || algorithm.Deepens {
		shape.Minimal = Sampler(treesize.Of(subject).EstimateMinimal).steadySizes(ctx, depth+beyond)
	}
	return shape
}
