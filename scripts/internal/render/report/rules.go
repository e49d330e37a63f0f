package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// rules gives the rules and the starting position of each featured board, if they are known.
func (s Source) rules() (blocks []block) {
	var pictures []*chart.Figure
	var told []*catalog.Game
	for _, b := range s.Featured() {
		line := b.Lines[0]
		if g, known := line.Rules(); known && g.About != "" && !slices.Contains(told, g) {
			told = append(told, g)
			blocks = append(blocks, block{Text: g.About})
		}
		start, known := cutoffs.StartOf(line.Series)
		if !known {
			continue
		}
		what := "the start"
		if line.Key("pos") != "" {
			what = "the position below"
		}
		blocks = append(blocks, text("On %s, every search is from %s, where %s has %s to choose from.%s",
			b.Label, what, start.Mover(), human.Plural(start.MoveCount(), "move"), switchWords(start)))
		if board, err := game.ParseBoard(boardText(start)); err == nil && start.Game().Diagram != game.Plain {
			pictures = append(pictures, chart.OfPosition(s.Fonts, b.Label, strings.TrimSuffix(what, " below"), board, start.Game().Diagram))
		} else {
			blocks = append(blocks, block{Code: start.Draw(false)})
		}
	}
	return append(blocks, block{Figures: pictures})
}

// boardText leaves out what a game adds after the side to move, such as the steps of a chain.
func boardText(state catalog.State) string {
	fields := strings.Fields(state.Position())
	return strings.Join(fields[:min(2, len(fields))], " ")
}

// switchWords explains the rules that are not the usual ones.
func switchWords(state catalog.State) (words string) {
	for _, rule := range state.Game().Switches {
		if value := state.Setup().Switches[rule.Name]; value != "" {
			words += fmt.Sprintf(" The rule %q is set to %s.", rule.About, value)
		}
	}
	return words
}
