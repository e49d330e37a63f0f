package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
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
	boards := s.featured()
	if len(boards) == 0 {
		return nil
	}
	var sentences []string
	for _, b := range boards {
		sentences = append(sentences, cmp.Or(s.gameSentence(b), s.positionSentence(b)))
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

func (s Source) gameSentence(b cutoffs.Board) string {
	var reach []string
	for _, line := range principal(b, mostInASentence) {
		if line.Game != nil && line.Game.Cutoff > 0 {
			reach = append(reach, fmt.Sprintf("%s to depth %d", line.Label, line.Game.Cutoff))
		}
	}
	if reach == nil {
		return ""
	}
	return fmt.Sprintf("On %s, every move of a game should keep within %s with %s.", b.Label, human.Seconds(s.Budget), human.List(reach))
}

func (s Source) positionSentence(b cutoffs.Board) string {
	var reach []string
	for _, line := range principal(b, mostInASentence) {
		if f := line.Forecast; f.Problem == "" && f.Cutoff > 0 {
			reach = append(reach, reachOf(line))
		}
	}
	if reach == nil {
		return ""
	}
	scope := "the one position searched"
	if b.Lines[0].Key(results.SetKey) != "" {
		scope = "19 positions in 20"
	}
	return fmt.Sprintf("On %s, within %s for %s, %s.", b.Label, human.Seconds(s.Budget), scope, human.List(reach))
}

func reachOf(line cutoffs.Line) string {
	f := line.Forecast
	verb := "reaches"
	if at, _ := f.At(f.Cutoff); !at.Measured {
		verb = "should reach"
	}
	switch {
	case f.Complete:
		return fmt.Sprintf("%s %s the end of its search at depth %d", line.Label, verb, f.Cutoff)
	case f.LimitedBy == results.OutOfMemory:
		return fmt.Sprintf("%s is held to depth %d by memory", line.Label, f.Cutoff)
	}
	return fmt.Sprintf("%s %s depth %d", line.Label, verb, f.Cutoff)
}

// cutoffTable gives both cutoffs of each search, and how far it was really run.
func (s Source) cutoffTable(boards []cutoffs.Board) []block {
	each := mostCutoffs / len(boards)
	if len(s.Lines()) <= mostCutoffs {
		boards, each = s.Boards, mostCutoffs
	}
	other, meaning := otherCutoff(boards)
	t := document.NewTable("board", "search", ">game cutoff", ">"+other, ">deepest run", "why it stopped")
	for _, b := range boards {
		for _, line := range principal(b, each) {
			deepest := ""
			if p, measured := line.Deepest(); measured {
				deepest = strconv.Itoa(p.Depth)
			}
			t.Add(b.Label, line.Label, gameCutoffOf(line), cutoffOf(line), deepest, ansi.Truncate(summary.Ending(line), 100, "…"))
		}
	}
	note := meaning + " A figure that starts with " + document.Predicted + " is a forecast; the others were measured."
	if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[2] != "" }) {
		note = "At the game cutoff, no move passes " + human.Seconds(s.Budget) + " in 19 games out of 20. " + note
	}
	if more := len(s.Lines()) - len(t.Rows); more > 0 {
		note += fmt.Sprintf(" The appendix has %d more series.", more)
	}
	return []block{tableBlock(t), {Note: note}}
}

// otherCutoff names and explains the cutoff that is not that of a game.
func otherCutoff(boards []cutoffs.Board) (name, meaning string) {
	has := func(key string) bool {
		return slices.ContainsFunc(boards, func(b cutoffs.Board) bool { return b.Lines[0].Key(key) != "" })
	}
	switch {
	case has(results.SetKey):
		return "cutoff", "The cutoff of a set fits 19 of its positions in 20, and any other only the position searched."
	case has("pos") || !has("game"):
		return "one-position cutoff", "The one-position cutoff fits only the position searched."
	}
	return "opening cutoff", "The opening cutoff is a one-position cutoff: it fits only the first move."
}

func gameCutoffOf(line cutoffs.Line) string {
	if line.Game == nil {
		return ""
	}
	at, _ := line.Game.At(line.Game.Cutoff)
	return markedDepth(line.Game.Cutoff, at.Games > 0)
}

func cutoffOf(line cutoffs.Line) string {
	if line.Forecast.Problem != "" {
		return "?"
	}
	at, _ := line.Forecast.At(line.Forecast.Cutoff)
	return markedDepth(line.Forecast.Cutoff, at.Measured)
}

func markedDepth(depth int, measured bool) string {
	if measured || depth == 0 {
		return summary.DepthOrNone(depth)
	}
	return document.Predicted + strconv.Itoa(depth)
}
