package chart

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func TestEveryKindOfFigureCountsTowardsTheLimit(t *testing.T) {
	for _, line := range []string{
		"BenchmarkS%d/depth=2 1 5 ns/op\n",
		"BenchmarkMatch/game=g%d/eval=e/against=m/cutoff=2 1 5 elo 1 elo-low 9 elo-high\n",
	} {
		for _, count := range []int{maxFigures, maxFigures + 1} {
			text := "pkg: " + results.Package + "\n"
			for i := range count {
				text += fmt.Sprintf(line, i)
			}
			set, err := resultfile.Read(strings.NewReader(text), "f")
			if err != nil {
				t.Fatal(err)
			}
			findings, err := cutoffs.Find(set, results.DepthKey, 30)
			if err != nil {
				t.Fatal(err)
			}
			if figures, err := Figures(new(Fonts), findings); (err != nil) != (count > maxFigures) || err == nil && len(figures) != count {
				t.Errorf("%d of %q: %d figures, %v", count, line, len(figures), err)
			}
		}
	}
}
