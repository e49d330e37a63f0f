package chart

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// game draws the time of a move through a game, at the depths round the game cutoff.
func (d drawer) game(board string, line cutoffs.Line) *Figure {
	g, budget := line.Game, d.Budget
	f := newFigure(d.fonts, Game, board+" "+line.Label, "time through a game", "ply", "time of 19 moves in 20")
	f.Board, f.Series = board, line.Name
	for i, depth := range []int{g.Cutoff + 1, g.Cutoff, g.Cutoff - 1} {
		at := slices.IndexFunc(g.Costs.Depths, func(c results.GameCost) bool { return c.Depth == depth })
		if at < 0 {
			continue
		}
		var points []point
		for n, seconds := range g.Costs.Depths[at].ByStretch[:min(len(g.Costs.Depths[at].ByStretch), len(g.Costs.Plies))] {
			points = append(points, point{x: middleOf(g.Costs.Plies, n), y: seconds, predicted: true})
		}
		label := fmt.Sprint("depth ", depth)
		if depth == g.Cutoff {
			label += " (the game cutoff)"
		}
		// A game has many moves, so its longest may pass the budget where the line does not.
		if whole, ok := g.At(depth); ok {
			longest := "~" + units.Seconds(whole.Seconds)
			if whole.Games > 0 {
				longest = units.SecondsAgainst(whole.Seconds, budget)
			}
			label += ": longest move " + longest
		} else {
			label += ": runs out of memory"
		}
		f.add(label, looks[i+1], timeScale, points)
	}
	f.plot.Add(rule(timeScale.place(budget)))
	return f.finish(timeScale, true, entry{label: units.Seconds(budget) + " budget", line: ruleStyle})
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
