package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// What the first page has room for.
const (
	mostCutoffs     = 12
	mostInASentence = 4
	mostSideBySide  = 4
	mostDepths      = 14
)

// answer is the first page.
func (s Source) answer() (blocks []block) {
	boards := s.Featured()
	if len(boards) == 0 {
		return nil
	}
	var sentences []string
	for _, b := range boards {
		sentences = append(sentences, cmp.Or(s.sentence(b, cutoffs.GameCutoff, cutoffs.Line.Answer), s.sentence(b, cutoffs.OnePositionCutoff, cutoffs.Line.OnePosition)))
	}
	blocks = append(blocks, block{Text: strings.TrimSpace(strings.Join(sentences, " "))})
	for _, warning := range s.caveats() {
		blocks = append(blocks, block{Warning: warning})
	}
	lead := boards[0]
	blocks = append(blocks, s.cutoffTable(boards)...)
	blocks = append(blocks, introduced(block{Heading: "The cost of a search on " + lead.Label}, tableBlock(depthTable(s.DepthKey, principal(lead, mostSideBySide))))...)
	if i := slices.IndexFunc(s.Figures, func(f *chart.Figure) bool { return f.Kind == chart.Time && f.Board == lead.Label }); i >= 0 {
		blocks = append(blocks, block{Figures: s.Figures[i : i+1]})
	}
	return blocks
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

// cutoffTable gives the one cutoff of each search, and how far it was really run.
func (s Source) cutoffTable(boards []cutoffs.Board) []block {
	each := mostCutoffs / len(boards)
	if len(s.Lines()) <= mostCutoffs {
		boards, each = s.Boards, mostCutoffs
	}
	t := document.NewTable("board", "search", ">"+string(cutoffs.GameCutoff), ">"+string(cutoffs.OnePositionCutoff), "basis", ">deepest run", "why it stopped")
	var notes []string
	for _, b := range boards {
		for _, line := range principal(b, each) {
			deepest := ""
			if p, measured := line.Deepest(); measured {
				deepest = strconv.Itoa(p.Depth)
			}
			c := line.Answer()
			game, one, meaning := c.Figure(), "", summary.GameKey+" The costs below are of the first move, which is seldom the hardest."
			if c.Kind != cutoffs.GameCutoff {
				game, one, meaning = "", c.Figure(), "A one-position cutoff fits only the position searched, or 19 in 20 of a set."
			}
			t.Add(b.Label, line.Label, game, one, c.Grounds(), deepest, ansi.Truncate(summary.Ending(line), 100, "…"))
			notes = append(notes, strings.ReplaceAll(meaning, "\n", " "))
		}
	}
	note := strings.Join(lo.Uniq(notes), " ") + " A figure that starts with " + document.Predicted + " is a forecast; the others were measured."
	if more := len(s.Lines()) - len(t.Rows); more > 0 {
		note += fmt.Sprintf(" The appendix has %d more series.", more)
	}
	return []block{tableBlock(t), {Note: note}}
}
