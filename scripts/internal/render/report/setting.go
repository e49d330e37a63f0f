package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// games gives the rules and the starting position of each featured board, if they are known.
func (s Source) games() (blocks []block) {
	var pictures []*chart.Figure
	var told []*catalog.Game
	for _, b := range s.featured() {
		line := b.Lines[0]
		if g := gameOf(line); g != nil && g.About != "" && !slices.Contains(told, g) {
			told, blocks = append(told, g), append(blocks, block{Text: g.About})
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
			b.Label, what, start.Mover(), prose.Plural(start.MoveCount(), "move"), switchWords(start)))
		if board, err := game.ParseBoard(boardText(start)); err == nil && start.Game().Diagram != game.Plain {
			pictures = append(pictures, chart.OfPosition(s.Fonts, b.Label, strings.TrimSuffix(what, " below"), board, start.Game().Diagram))
		} else {
			blocks = append(blocks, block{Code: start.Draw(false)})
		}
	}
	if pictures != nil {
		blocks = append(blocks, block{Figures: pictures})
	}
	return blocks
}

// boardText leaves out what a game adds after the side to move, such as the steps of a chain.
func boardText(state catalog.State) string {
	fields := strings.Fields(state.Position())
	return strings.Join(fields[:min(2, len(fields))], " ")
}

// gameOf returns nil unless the series names a game whose rules are known.
func gameOf(line cutoffs.Line) *catalog.Game {
	g, err := catalog.FindGame(line.Key("game"))
	if err != nil || line.Key("game") == "" || line.Start != nil && line.Start.NoRules {
		return nil
	}
	return g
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

// searches says what each search and each evaluation does, in their own words.
func (s Source) searches() (blocks []block) {
	var searches, settings, evaluations []string
	add := func(items *[]string, name, about string) {
		if item := prose.Printable(name + ": " + about); about != "" && !slices.Contains(*items, item) {
			*items = append(*items, item)
		}
	}
	for _, line := range s.Lines() {
		if line.Program.Command != "" {
			add(&searches, line.Label, programWords(line))
			if line.Start != nil {
				add(&evaluations, line.Label, line.Start.About.Evaluation)
			}
			continue
		}
		if !line.Program.BuiltIn {
			continue
		}
		add(&searches, line.Key("algo"), line.Algorithm().About)
		for _, key := range line.Keys {
			add(&settings, key.Name+"=", settingWords[key.Name])
		}
		if g := gameOf(line); g != nil {
			if e, err := g.FindEvaluation(line.Key("eval")); err == nil {
				add(&evaluations, evaluationName(g, e.Name), e.About)
			}
		}
	}
	for _, b := range s.Set.Benchmarks {
		base, keys := results.SplitName(b.Name)
		if g, err := catalog.FindGame(keys.Get("game")); err == nil && base == results.MatchBase && keys.Get("game") != "" {
			if e, err := g.FindEvaluation(keys.Get("eval")); err == nil {
				add(&evaluations, evaluationName(g, e.Name), e.About)
			}
		}
	}
	if searches != nil {
		blocks = append(blocks, block{Text: "A search looks a fixed number of plies ahead, which is its depth or cutoff. A ply is one move by one side."}, block{Items: append(searches, settings...)})
	}
	if evaluations != nil {
		blocks = append(blocks, block{Text: "At the cutoff, an evaluation guesses how the game stands."}, block{Items: evaluations})
	}
	return blocks
}

func evaluationName(g *catalog.Game, name string) string {
	if name == g.Evaluations[0].Name {
		return fmt.Sprintf("%s, the default in %s", name, g.Name)
	}
	return fmt.Sprintf("%s, in %s", name, g.Name)
}

var settingWords = map[string]string{
	"threads": "How many threads share the search.",
	"hash":    "The size of the table.",
	"without": "The refinements that are switched off.",
}

func programWords(line cutoffs.Line) string {
	words := "The program under study, run as " + line.Program.Command + "."
	if line.Start != nil && line.Start.About.Search != "" {
		words += " It says of itself: " + line.Start.About.Search
	}
	return words
}
