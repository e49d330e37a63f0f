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

// searches says what each search and each evaluation does, in their own words.
func (s Source) searches() []block {
	var searches, settings, evaluations []string
	add := func(items *[]string, name, about string) {
		if about != "" {
			*items = append(*items, human.Printable(name+": "+strings.Join(strings.Fields(about), " ")))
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
	}
	for _, g := range catalog.Games() {
		for _, e := range g.Evaluations {
			if s.uses(g, e.Name) {
				add(&evaluations, evaluationName(g, e.Name), e.About)
			}
		}
	}
	return slices.Concat(
		introduced(text("A search looks a fixed number of plies ahead, which is its depth or cutoff. A ply is one move by one side."), block{Items: lo.Uniq(append(searches, settings...))}),
		introduced(text("At the cutoff, an evaluation guesses how the game stands."), block{Items: lo.Uniq(evaluations)}))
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
