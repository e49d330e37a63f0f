package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// described returns an item of a list, which is empty if there is nothing to say.
func described(name, about string) string {
	if about == "" {
		return ""
	}
	return human.Printable(name + ": " + strings.Join(strings.Fields(about), " "))
}

// searches says what each search does, in its own words.
func (s Source) searches() []block {
	var searches, settings []string
	for _, line := range s.Lines() {
		if line.Program.Command != "" {
			searches = append(searches, described(line.Label, programWords(line)))
		} else if line.Program.BuiltIn {
			searches = append(searches, described(line.Key("algo"), line.Algorithm().About))
			for _, key := range line.Keys {
				settings = append(settings, described(key.Name+"=", settingWords[key.Name]))
			}
		}
	}
	return introduced(text("A search looks a fixed number of plies ahead, which is its depth or cutoff. A ply is one move by one side."),
		block{Items: lo.Uniq(lo.Compact(append(searches, settings...)))})
}

// evaluations says what each evaluation does, in its author's words.
func (s Source) evaluations() []block {
	var items []string
	for _, line := range s.Lines() {
		if line.Start != nil {
			items = append(items, described(line.Label, line.Start.About.Evaluation))
		}
	}
	for _, g := range catalog.Games() {
		for _, e := range g.Evaluations {
			if s.uses(g, e.Name) {
				items = append(items, described(evaluationName(g, e.Name), e.About))
			}
		}
	}
	return introduced(text("At the cutoff, an evaluation guesses how the game stands. Each is described here by its author."), block{Items: lo.Uniq(lo.Compact(items))})
}

// uses reports whether a built-in search or a match of the run has an evaluation.
func (s Source) uses(g *catalog.Game, evaluation string) bool {
	return slices.ContainsFunc(s.Set.Benchmarks, func(b *results.Benchmark) bool {
		_, keys := results.SplitName(b.Name)
		return b.Program.BuiltIn && keys.Get("game") == g.Name && cmp.Or(keys.Get("eval"), g.Evaluations[0].Name) == evaluation
	})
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
