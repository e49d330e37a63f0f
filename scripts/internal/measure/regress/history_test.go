package regress

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/results"
)

// madeUp is a history whose machine gets slower with every comparison.
type madeUp struct {
	// figures returns a commit's time and nodes, or zeros if it does not build.
	figures     func(at int) (time, nodes float64)
	visited     map[int]bool
	comparisons map[[2]int]bool
}

func (m *madeUp) samples(at int) (*results.Set, error) {
	time, nodes := m.figures(at)
	text := ""
	for i := 0; i < 10 && time > 0; i++ {
		text += fmt.Sprintf("BenchmarkSearch 1 %g ns/op %g nodes/op\n", time*(1+float64(i)/200)*(1+float64(len(m.comparisons))/4), nodes)
	}
	return readSamples(text, "made up")
}

func (m *madeUp) trace(t *testing.T, commits int) (*gate.History, []string) {
	t.Helper()
	if m.visited == nil {
		m.visited, m.comparisons = map[int]bool{}, map[[2]int]bool{}
	}
	b := bisection{threshold: 0.1}
	for at := range commits {
		b.commits = append(b.commits, gate.Commit{Hash: fmt.Sprintf("%07d", at)})
	}
	b.visit = func(_ context.Context, at int) (*results.Set, string, error) {
		m.visited[at] = true
		set, err := m.samples(at)
		return set, "", err
	}
	b.compare = func(_ context.Context, from, to int) (sets [2]*results.Set, err error) {
		m.comparisons[[2]int{from, to}] = true
		sets[0], _ = m.samples(from)
		sets[1], err = m.samples(to)
		return sets, err
	}
	h, err := b.run(t.Context(), slices.Sorted(maps.Keys(m.visited)))
	assert.NilError(t, err)
	var steps []string
	for _, s := range h.Steps {
		steps = append(steps, fmt.Sprintf("%s %s %.2f %t %d", strings.TrimLeft(s.Hash, "0"), s.Unit, *s.Ratio, s.Worse, len(s.Among)))
	}
	return h, steps
}

func after(at, commit int, factor float64) float64 {
	if at >= commit {
		return factor
	}
	return 1
}

func TestEachStepIsTracedToItsCommitAndDriftToNone(t *testing.T) {
	m := madeUp{figures: func(at int) (float64, float64) {
		return 1000 * after(at, 43, 1.3) * after(at, 50, 1.05), 100 * after(at, 19, 0.5) * after(at, 62, 2)
	}}
	h, steps := m.trace(t, 60)
	assert.DeepEqual(t, steps, []string{"19 nodes/op 0.50 false 0", "43 ns/op 1.30 true 0"})
	assert.Assert(t, len(m.visited) <= 15, m.visited)
	times := h.Timelines[0].Points
	assert.Equal(t, fmt.Sprintf("%.3f", times[len(times)-1].Value/times[0].Value), "1.365")

	earlier := maps.Clone(m.comparisons)
	_, steps = m.trace(t, 64)
	assert.Equal(t, steps[2], "62 nodes/op 2.00 true 0")
	for pair := range m.comparisons {
		assert.Assert(t, earlier[pair] || pair[0] >= 59, "old commits were measured again: %v", pair)
	}
}

func TestAStepAmongSkippedCommitsIsARangeAndOneNearTheFirstBenchmarkIsFound(t *testing.T) {
	m := madeUp{figures: func(at int) (float64, float64) {
		if at < 10 || at >= 31 && at <= 33 {
			return 0, 0
		}
		return 1000, 100 * after(at, 11, 3) * after(at, 32, 2)
	}}
	h, steps := m.trace(t, 60)
	assert.DeepEqual(t, steps, []string{"11 nodes/op 3.00 true 0", "34 nodes/op 2.00 true 3"})
	assert.Equal(t, h.Skipped[len(h.Skipped)-1], gate.Skipped{Commit: h.Commits[33], Why: "it has no Search"})
}
