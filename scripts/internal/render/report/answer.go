package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// What the first page has room for.
const (
	mostCutoffs     = 12
	mostInASentence = 4
)

// answer gives the one cutoff of each search on the featured boards.
func (s Source) answer() (blocks []block) {
	var sentences []string
	for _, b := range s.Featured() {
		sentences = append(sentences, cmp.Or(s.sentence(b, cutoffs.GameCutoff, cutoffs.Line.Answer), s.sentence(b, cutoffs.OnePositionCutoff, cutoffs.Line.OnePosition)))
	}
	lines, depthless := lo.FilterReject(s.featuredLines(), func(l cutoffs.Line, _ int) bool { return l.TakesDepth() })
	sentences = append(sentences, verifiedWords(lines))
	for _, line := range depthless {
		sentences = append(sentences, fmt.Sprintf("%s takes no depth, so it has no cutoff.", line.Label))
		if p, measured := line.Deepest(); measured {
			sentences = append(sentences, fmt.Sprintf("On %s it took %s.", line.Board, human.Seconds(results.Median(p.Seconds()))))
		} else if line.Stop != nil {
			sentences = append(sentences, fmt.Sprintf("On %s it did not finish: %s.", line.Board, human.Printable(line.Stop.Detail)))
		}
	}
	blocks = append(blocks, block{Text: strings.Join(lo.Compact(sentences), " ")})
	for _, warning := range s.caveats() {
		blocks = append(blocks, block{Warning: warning})
	}
	if len(lines) == 0 {
		return blocks
	}
	games, positions := lo.FilterReject(lines, func(l cutoffs.Line, _ int) bool { return l.Game != nil })
	var notes []string
	if len(games) > 0 {
		notes = append(notes, strings.ReplaceAll(summary.GameKey, "\n", " "))
	}
	if len(positions) > 0 {
		notes = append(notes, "A one-position cutoff fits only the position searched, or 19 in 20 of a set.")
	}
	if line, found := lo.Find(positions, func(l cutoffs.Line) bool { return l.Start != nil && l.Start.NoRules }); found {
		notes = append(notes, fmt.Sprintf("There is no game cutoff, as %s was measured without the rules of its game.", line.Label))
	}
	notes = append(notes, "A figure that starts with "+document.Predicted+" is a forecast.")
	return append(blocks, tableBlock(summary.GameCutoffs(s.Of(games))), tableBlock(summary.Cutoffs(s.Of(positions))), block{Note: strings.Join(notes, " ")})
}

// sentence gives the cutoffs of a board that are of one kind. It is empty if there are none.
func (s Source) sentence(b cutoffs.Board, kind cutoffs.Kind, of func(cutoffs.Line) cutoffs.Cutoff) string {
	var each []string
	for _, line := range principal(b, mostInASentence) {
		if c := of(line); c.Kind == kind && c.Known() {
			each = append(each, fmt.Sprintf("%s for %s (%s)", c.Figure(), line.Label, c.Grounds()))
		}
	}
	if each == nil {
		return ""
	}
	return fmt.Sprintf("On %s, with %s a move, the %s is %s.", b.Label, human.Seconds(s.Budget), kind, human.List(each))
}

// verifiedWords gives the real times behind the game cutoffs that were verified, if any were.
func verifiedWords(lines []cutoffs.Line) string {
	var each []string
	for _, line := range lines {
		c := line.Answer()
		if search, _, found := lo.FindLastIndexOf(line.Verified, func(g results.PlayedGame) bool { return g.Depth == c.Depth }); found && c.Basis == forecast.Verified {
			each = append(each, line.Label+" took "+human.Seconds(search.Longest))
		}
	}
	if each == nil {
		return ""
	}
	return "At that depth, on the hardest position found, " + human.List(each) + "."
}

// featuredLines are those whose cutoffs are on the first page.
func (s Source) featuredLines() []cutoffs.Line {
	boards := s.Featured()
	return lo.FlatMap(boards, func(b cutoffs.Board, _ int) []cutoffs.Line { return principal(b, mostCutoffs/len(boards)) })
}

// principal returns at most n of a board's lines, in their order. Those with a game cutoff are taken first, and then
// those with the fewest settings. One that holds its tree gives way, as it visits what minimax does.
func principal(b cutoffs.Board, n int) []cutoffs.Line {
	rank := func(l cutoffs.Line) []int {
		_, settings := cutoffs.Split(l.Series)
		return []int{lo.Ternary(l.Game == nil, 1, 0), len(settings), lo.Ternary(l.Algorithm().HoldsTree, 1, 0)}
	}
	best := slices.SortedStableFunc(slices.Values(b.Lines), func(a, b cutoffs.Line) int { return slices.Compare(rank(a), rank(b)) })[:min(n, len(b.Lines))]
	return lo.Filter(b.Lines, func(l cutoffs.Line, _ int) bool { return slices.ContainsFunc(best, l.Is) })
}
