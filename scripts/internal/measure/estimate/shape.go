package estimate

import (
	"context"
	"math"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/share"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Shape returns the sizes of the whole tree from the start of the game that a series names,
// the same on every run. It returns nil if the name gives no known game, or another position.
func Shape(ctx context.Context, s *results.Series) share.Sizes {
	g, err := catalog.FindGame(s.Key("game"))
	if err != nil || s.Key("game") == "" || s.Key("pos") != "" || s.Key(results.SetKey) != "" || len(s.Points) == 0 {
		return nil
	}
	spec := catalog.Spec{
		Setup:  catalog.Setup{Game: g.Name, Size: s.Key("size"), Switches: map[string]string{}},
		Method: catalog.Method{Algo: catalog.Textbook(search.WholeTree)},
	}
	for _, rule := range g.Switches {
		if value := s.Key(rule.Name); value != "" {
			spec.Setup.Switches[rule.Name] = value
		}
	}
	subject, _, err := spec.Open()
	if err != nil {
		return nil
	}
	return ShapeOf(ctx, subject, s.Points[len(s.Points)-1].Depth)
}

// ShapeOf is [Shape] for any position, to well past a depth.
func ShapeOf(ctx context.Context, subject catalog.Subject, depth int) share.Sizes {
	// The least spend gives one small walk, which no clock can change.
	const walks, beyond = 24, 24
	deepest := min(depth, search.MaxDepth-beyond) + beyond
	means, reached := make([]float64, deepest+1), 0
	for seed := range uint64(walks) {
		estimates, err := subject.EstimateMinimax(ctx, search.Survey{Spend: 1, MaxNodes: math.MaxFloat64, MaxDepth: deepest, Seed: seed})
		if err != nil || len(estimates) == 0 {
			return nil
		}
		for depth := 1; depth <= deepest; depth++ {
			means[depth] += estimates[min(depth, len(estimates))-1].Nodes / walks
		}
		reached = max(reached, len(estimates))
	}
	sizes := share.Sizes{0: 0}
	for depth := 1; depth <= reached; depth++ {
		sizes[depth] = math.Log(means[depth])
	}
	return sizes
}
