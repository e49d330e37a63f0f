package chart

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// game draws the time of a move through a game, at the depths round the game cutoff.
func (d drawer) game(line cutoffs.Line) *Figure {
	g := line.Game
	f := newFigure(d.fonts, Game, line.Board+" "+line.Label, "time through a game", "ply", "time of 19 moves in 20", timeScale)
	f.Series = line.Name
	for i, depth := range []int{g.Cutoff + 1, g.Cutoff, g.Cutoff - 1} {
		cost, known := lo.Find(g.Costs.Depths, func(c results.GameCost) bool { return c.Depth == depth })
		if !known {
			continue
		}
		var points []point
		for n, seconds := range cost.ByStretch[:min(len(cost.ByStretch), len(g.Costs.Plies))] {
			points = append(points, point{x: middleOf(g.Costs.Plies, n), y: seconds, predicted: true})
		}
		label := fmt.Sprint("depth ", depth)
		if depth == g.Cutoff {
			label += " (the game cutoff)"
		}
		// A game has many moves, so its longest may pass the budget where the line does not.
		if longest := LongestMove(g, depth); longest != "" {
			label += ": longest move " + longest
		} else {
			label += ": runs out of memory"
		}
		f.add(label, looks[i+1], points)
	}
	return f.finish(d.addBudget(f))
}

// LongestMove writes the longest move of a game at some depth, as legends and tables show it.
// It is empty for a depth that has no forecast.
func LongestMove(g *forecast.Game, depth int) string {
	switch d, known := g.At(depth); {
	case !known:
		return ""
	case d.Games > 0:
		return human.SecondsAgainst(d.Seconds, g.Budget)
	default:
		return "~" + human.Seconds(d.Seconds)
	}
}

// middleOf returns the middle of a stretch of plies. The last has no end, and is taken to be as
// long as the one before it.
func middleOf(starts []int, n int) float64 {
	length := 1
	if n+1 < len(starts) {
		length = starts[n+1] - starts[n]
	} else if n > 0 {
		length = starts[n] - starts[n-1]
	}
	return float64(starts[n]) + float64(length-1)/2
}
