package cutoffs

import (
	"fmt"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func measured(size, algo string, depths ...int) (text string) {
	for _, depth := range depths {
		text += fmt.Sprintf("BenchmarkSearch/game=g/size=%s/algo=%s/depth=%d 1 5 ns/op\n", size, algo, depth)
	}
	return text
}

// after returns a series of Konane from the position that some moves lead to.
func after(size, moves string) string {
	name := fmt.Sprintf("Search/game=konane/size=%s/algo=a/pos=%x", size, moves)
	spec := fmt.Appendf(nil, `{"setup": {"game": "konane", "size": %q, "moves": %q}}`, size, moves)
	return results.Lines(results.Note{Series: name, Start: &results.Start{Spec: spec}}) + "Benchmark" + name + "/depth=2 1 5 ns/op\n"
}

// compared describes each line of growth, with the depth that stands for it on each size.
func compared(t *testing.T, text string) (lines []string) {
	t.Helper()
	set, err := resultfile.Read(strings.NewReader(text), "f")
	assert.NilError(t, err)
	o, err := Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	for _, family := range SizeFamilies(o) {
		for _, g := range family.Growth {
			line := fmt.Sprintf("%s %s at %d:", family.Label, g.Label, g.Depth)
			for _, p := range g.Points {
				line += fmt.Sprintf(" %s@%d", family.Sizes[p.Size], p.Depth)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestFamilies(t *testing.T) {
	complete := results.Lines(results.Note{Series: "Search/game=g/size=4/algo=a", Stop: results.CompleteAt(3)})
	for _, c := range []struct {
		name, results string
		want          []string
	}{
		{"sizes go by area, at the deepest depth that most have",
			measured("10x10", "a", 2, 4) + measured("9x3", "a", 2, 4, 6) + measured("6x6", "a", 2, 4, 6), []string{"g a at 4: 9x3@4 6x6@4 10x10@4"}},
		{"searches share a depth",
			measured("4", "a", 2, 4) + measured("6", "a", 2, 4) + measured("4", "b", 2, 4, 8) + measured("6", "b", 2, 4, 8), []string{"g a at 4: 4@4 6@4", "g b at 4: 4@4 6@4"}},
		{"unless one cannot",
			measured("4", "a", 2) + measured("6", "a", 2) + measured("6", "b", 8) + measured("8", "b", 8), []string{"g a at 2: 4@2 6@2", "g b at 8: 6@8 8@8"}},
		{"a complete search stands for deeper ones", complete + measured("4", "a", 2, 3) + measured("6", "a", 2, 6), []string{"g a at 6: 4@3 6@6"}},
		{"one size", measured("4", "a", 2, 4), nil},
		{"no depth in common", measured("4", "a", 2) + measured("6", "a", 3), nil},
		{"different CPUs", "cpu: A\n" + measured("4", "a", 2) + "cpu: B\n" + measured("6", "a", 2), nil},
		{"as many plies into a game", after("4", "a4 b4") + after("6", "a6 b6") + after("6", "a6 a5"), []string{"konane after 2 plies a at 2: 4@2 6@2"}},
		{"different rules", measured("4", "a/ply=step", 2) + measured("6", "a", 2), nil},
	} {
		t.Run(c.name, func(t *testing.T) { assert.DeepEqual(t, compared(t, c.results), c.want) })
	}
}
