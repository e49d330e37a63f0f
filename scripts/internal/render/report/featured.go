package report

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
)

// featured returns the boards that the text speaks of: the two with game cutoffs, or with the most series.
// A board with no game cutoff is not set beside one of the same game that has.
func (s Source) featured() []cutoffs.Board {
	boards := slices.Clone(s.Boards)
	games := func(b cutoffs.Board) int {
		return lo.CountBy(b.Lines, func(l cutoffs.Line) bool { return l.Game != nil })
	}
	slices.SortStableFunc(boards, func(a, b cutoffs.Board) int { return cmp.Or(games(b)-games(a), len(b.Lines)-len(a.Lines)) })
	if len(boards) > 1 && games(boards[0]) > 0 && games(boards[1]) == 0 && boards[0].Lines[0].Key("game") == boards[1].Lines[0].Key("game") {
		return boards[:1]
	}
	return boards[:min(2, len(boards))]
}

// principal returns at most n of a board's lines, in their order. Those with a game cutoff are
// taken first, and then those with the fewest settings.
func principal(b cutoffs.Board, n int) []cutoffs.Line {
	rank := func(l cutoffs.Line) int {
		const last = 100
		_, settings := cutoffs.Split(l.Series)
		if l.Game == nil {
			return last + len(settings)
		}
		return len(settings)
	}
	best := slices.SortedStableFunc(slices.Values(b.Lines), func(a, b cutoffs.Line) int { return rank(a) - rank(b) })[:min(n, len(b.Lines))]
	return slices.DeleteFunc(slices.Clone(b.Lines), func(l cutoffs.Line) bool {
		return !slices.ContainsFunc(best, func(chosen cutoffs.Line) bool { return chosen.Series == l.Series })
	})
}
