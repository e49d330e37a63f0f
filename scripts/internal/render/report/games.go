package report

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
)

// throughAGame sets the game cutoffs beside those of the first move, and shows what was really run.
func (s Source) throughAGame() []block {
	surveyed := lo.Filter(s.Lines(), func(l cutoffs.Line, _ int) bool { return l.Game != nil })
	if len(surveyed) == 0 {
		return nil
	}
	featured := s.featuredLines()
	others := slices.DeleteFunc(surveyed, func(l cutoffs.Line) bool { return slices.ContainsFunc(featured, l.Is) })
	words := "The first move is seldom the costliest, so a cutoff that fits it can lose on time later in the game."
	for _, b := range s.Featured() {
		words = strings.TrimSpace(words + " " + s.sentence(b, cutoffs.OnePositionCutoff, cutoffs.Line.OnePosition))
	}
	return slices.Concat(
		[]block{{Text: words}},
		introduced(text("These are the game cutoffs that the first page leaves out."), tableBlock(summary.GameCutoffs(s.Of(others)))),
		introduced(text("The hardest position found was really searched at the game cutoff, and a ply shallower wherever that overran."), tableBlock(summary.HardestSearched(s.Findings))),
		introduced(text("Real games of each search against itself put the game cutoffs to the test."), tableBlock(summary.PlayedGames(s.Findings))))
}

// hardestPositions lists the moves to the costliest position that each survey of games met.
func (s Source) hardestPositions() []block {
	var items []string
	for _, line := range s.Lines() {
		if line.Game != nil && line.Game.Hardest != "" {
			items = append(items, results.Label(line.Name)+": "+line.Game.Hardest)
		}
	}
	return introduced(block{Heading: "The moves to the hardest positions"}, block{Items: items})
}
