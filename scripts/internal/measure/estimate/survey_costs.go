package estimate

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

// farPastBudget is where a table of costs ends, even if a phase of the game is still cheap.
const farPastBudget = 1e4

// Costs returns what a survey of games comes to, as a results file keeps it.
func (s *Survey) Costs(budget float64, w forecast.TailWeights) *results.GameCosts {
	costs := &results.GameCosts{Games: s.Groups, PlayedAt: s.Shallow, Plies: s.Stretches(), BytesPerNode: rounded(s.BytesPerNode)}
	least := 0.0
	for depth := 1; depth <= s.Deepest; depth++ {
		m := s.At(depth, w)
		nodes := max(m.OfGroups(), least)
		cost := results.GameCost{Depth: depth, Seconds: rounded(m.Seconds(nodes)), Nodes: rounded(nodes), Spread: rounded(m.Spread()), Complete: m.Complete()}
		for i, from := range costs.Plies {
			to := append(slices.Clone(costs.Plies), math.MaxInt)[i+1]
			cost.ByStretch = append(cost.ByStretch, rounded(m.Seconds(m.OfPlies(from, to))))
		}
		hardest := s.States[floats.MaxIdx(m.Means)].Setup().Moves
		if !slices.Contains(costs.Hardest, hardest) {
			costs.Hardest = append(costs.Hardest, hardest)
		}
		cost.Hardest = slices.Index(costs.Hardest, hardest)
		costs.Depths, least = append(costs.Depths, cost), nodes
		if cost.Complete || slices.Min(cost.ByStretch) > budget || cost.Seconds > farPastBudget*budget {
			break
		}
	}
	return costs
}

// Estimates returns what a survey of a set comes to: the counts that 19 positions in 20 keep within.
func (s *Survey) Estimates(budget float64) (estimates []results.Estimate) {
	w := s.Fitted()
	w.Bias = 0 // these are the very positions that will be searched
	for depth := 1; depth <= s.Deepest; depth++ {
		m := s.At(depth, w)
		nodes := m.OfGroups()
		if s.Groups < 20 { // 19 in 20 are then all of them
			nodes = math.Exp(slices.Max(m.Means))
		}
		estimates = append(estimates, results.Estimate{Depth: depth, Nodes: math.Round(nodes), Seconds: rounded(m.Seconds(nodes)), Spread: rounded(w.Error), Complete: m.Complete()})
		if m.Complete() || depth > 2 && estimates[depth-2].Seconds > 2*budget {
			break
		}
	}
	return estimates
}

// rounded keeps three figures, which is all that an estimate is worth.
func rounded(x float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64) // its own text always parses
	return short
}
