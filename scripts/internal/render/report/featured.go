package report

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
)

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
