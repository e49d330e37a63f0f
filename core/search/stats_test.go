package search_test

import (
	"math"
	"testing"

	"github.com/plybench/plybench/core/connect4"
	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

func (p problem[P]) observed(t *testing.T, algo string, depth, threads int) (stats search.Stats, r search.Result) {
	t.Helper()
	r = must(p.searcher(algo, search.Options{Stats: &stats, Threads: threads, TableBytes: 1 << 18}).Search(t.Context(), p.path, depth))
	return stats, r
}

func checkStats[P any](t *testing.T, p problem[P], depth int) {
	t.Helper()
	for _, a := range search.Algorithms() {
		for threads := 1; threads == 1 || threads == 2 && a.Parallel; threads++ {
			stats, r := p.observed(t, a.Name, depth, threads)
			var sum search.Counts
			for ply, at := range stats.Plies {
				sum.Nodes, sum.Expanded = sum.Nodes+at.Nodes, sum.Expanded+at.Expanded
				if want := must(search.Perft(t.Context(), p.Game, p.path[len(p.path)-1], ply, 1)); a.Visits == search.WholeTree && at.Nodes != want {
					t.Errorf("%s on %d threads: %d nodes at ply %d, want %d", a.Name, threads, at.Nodes, ply, want)
				}
			}
			if len(stats.Plies) != depth+1 || sum.Nodes != r.Nodes || sum.Expanded != r.Expanded {
				t.Errorf("%s on %d threads: %d plies sum to %+v, but the counts are %+v", a.Name, threads, len(stats.Plies), sum, r.Counts)
			}
			if (stats.FirstMoveCutoffs > 0) != (a.Visits != search.WholeTree) || (stats.TableCutoffs > 0) != a.Deepens ||
				stats.FirstMoveCutoffs > stats.Cutoffs || stats.TableCutoffs > stats.TableHits || stats.TableHits > stats.TableProbes {
				t.Errorf("%s on %d threads: %+v", a.Name, threads, stats)
			}
			if quiet := must(p.searcher(a.Name, search.Options{TableBytes: 1 << 18}).Search(t.Context(), p.path, depth)); threads == 1 && quiet.Counts != r.Counts {
				t.Errorf("%s: %+v with statistics, %+v without", a.Name, r.Counts, quiet.Counts)
			}
		}
	}
}

func TestStatsOfAllThreadsAddUpToTheCounts(t *testing.T) {
	checkStats(t, konaneOn(6, "mobility").after(4, 1), 8)
	checkStats(t, connect4On(5, 4), 7)
	checkStats(t, fanoronaAt(must(fanorona.Initial(5, 5)), fanorona.Rules{Steps: true}, "material"), 9)
}

// Three plies of Connect Four are a uniform tree, for which the textbooks have the answers.
func TestStatsOfAUniformTree(t *testing.T) {
	p := connect4On(7, 6)
	if stats, _ := p.observed(t, "minimax", 3, 1); math.Abs(stats.Branching()-7) > 1e-9 || stats.MinimalTree() != 1+7+13+55 {
		t.Errorf("branching %v, minimal tree %v", stats.Branching(), stats.MinimalTree())
	}
	p.Evaluator = game.EvaluatorFunc[connect4.Position](func(*connect4.Position) game.Value { return 0 })
	if stats, r := p.observed(t, "alphabeta", 3, 1); float64(r.Nodes) != stats.MinimalTree() || stats.Cutoffs != 6+6 || stats.FirstMoveCutoffs != stats.Cutoffs {
		t.Errorf("where every move is as good as the first: %+v in %d nodes", stats, r.Nodes)
	}
}
