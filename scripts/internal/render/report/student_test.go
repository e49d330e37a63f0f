package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// studentSource is a made-up study of a player, with all its results after the header.
func studentSource(t *testing.T, text string) Source {
	t.Helper()
	set, err := resultfile.Read(strings.NewReader(results.Preamble(results.Settings{Exec: "--player mine.py", Plan: "p", Limit: time.Hour, Memory: 1 << 30}, "")+text), "f")
	assert.NilError(t, err)
	s := Source{Fonts: new(chart.Fonts)}
	s.Findings, err = cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	s.Figures, err = chart.Figures(s.Fonts, s.Findings)
	assert.NilError(t, err)
	return s
}

// class has a node take a millisecond, and has a game cutoff of 3.
func class(size, name string, note results.Note, nodes ...int) string {
	note.Series, note.Game = "Search/game=konane/size="+size+"/algo="+name, new(results.GameCosts)
	var text string
	for i, n := range nodes {
		text += fmt.Sprintf("Benchmark%s/depth=%d 1 %de6 ns/op %[3]d nodes/op %d expanded/op %d peak-nodes\n", note.Series, i+1, n, n/5, 5*i+5)
		note.Game.Depths = append(note.Game.Depths, results.GameCost{Depth: i + 1, Seconds: float64(8 * (i + 1))})
	}
	return text + results.Lines(note)
}

func assertInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		assert.Assert(t, found, "%q is missing or out of order in:\n%s", part, text)
	}
}

func TestAPlayersReportAnswersTheAssignmentInOrder(t *testing.T) {
	s := studentSource(t, class("4x4", "Pruning", results.Note{}, 5, 13, 20, 40)+class("4x4", "Plain", results.Note{}, 5, 17, 33, 85)+
		class("8x8", "Plain", results.Note{Stop: &results.Stop{Reason: results.OutOfMemory, Depth: 6, Detail: "over 1 GiB"}}, 5, 17, 45, 217)+
		class("8x8", "Pruning", results.Note{
			Start: &results.Start{About: results.About{Evaluation: "Counts my moves."}}, Stop: &results.Stop{Reason: results.OutOfTime, Depth: 6, Detail: "over 1 h"},
			PlayCheck: &results.PlayCheck{Depths: []int{4}, Checked: 400, Notes: []results.Advice{{Kind: results.Weak, Detail: "It loses."}}},
		}, 5, 17, 26, 75)+results.Lines(results.Note{
		Series: "Search/game=konane/size=8x8/algo=Pruning", Matched: &results.Matched{Opponent: "greedy", Depth: 2, Wins: 7, Losses: 3, Forfeits: 1, Offence: "crash: IndexError"},
	}))
	s.Profiles = []*hotspots.Summary{{Title: "a short profile", Samples: 3, TooFew: true}}
	page := textOf(pageOf(t, s))
	assertInOrder(t, page,
		"On konane 8x8, with 30 s a move, the game cutoff is 3 for Plain (forecast) and 3 for Pruning (forecast).",
		"\n4 | 217 | 43 | 217 ms | 20 | 75 | 15 | 75 ms | 20 | 65%\n",
		"\n4 | 4x4 | 85 | 17 | 85 ms | 20 | 40 | 8 | 40 ms | 20 | 53%\n",
		"limits of 1 h and 1.0 GiB", "\n2 | 17 ms | 17 ms\n4 | 217 ms | 75 ms\n6 | out of memory | out of time\n",
		"Pruning won 7 of 10 against greedy.", "(crash: IndexError)", "| greedy | 7 | 0 | 3 | 70% | 1 forfeited",
		"Pruning: Counts my moves.", "shows no fault in 400 searches", "It loses.")
	assert.Check(t, !strings.Contains(page, "a short profile") && !strings.Contains(page, "plybench's"), page)

	file, err := s.Document().PDF()
	assert.NilError(t, err)
	pages, _ := readPDF(t, file)
	first, _, _ := strings.Cut(pages[0], "How cost grows")
	assertInOrder(t, first, "the game cutoff is 3", "75 ms 20 65%")
	assert.Check(t, !strings.Contains(first, "4x4"), first)
}

func TestOurCountsStandInForAMissingSearchWithNoTime(t *testing.T) {
	assertInOrder(t, textOf(pageOf(t, studentSource(t, class("8x8", "Mine", results.Note{}, 5, 17, 26, 75)))),
		"| plybench's minimax | Mine\n", "\n4 | 217 | 45 | 19 | 75 | 15 | 75 ms | 20 | 65%\n", "plybench's own minimax stand in")
	assertInOrder(t, textOf(pageOf(t, studentSource(t, class("8x8", "Mine", results.Note{}, 5, 17, 45, 217)))),
		"| Mine | plybench's alphabeta\n", "\n4 | 217 | 43 | 217 ms | 20 | 37 | 19 | 19 | 83%\n", "plybench's own alpha-beta stand in")
}

func TestASearchWithNoDepthIsGivenNoCutoff(t *testing.T) {
	const name = "Search/game=noughts/algo=minimax"
	page := textOf(pageOf(t, studentSource(t, "Benchmark"+name+"/depth=1 1 2e9 ns/op 549946 nodes/op\n"+
		results.Lines(results.Note{Series: name, Start: &results.Start{NoRules: true, NoDepth: true}, Stop: results.CompleteAt(1)}))))
	assertInOrder(t, page, "minimax takes no depth, so it has no cutoff. On noughts it took 2 s.", "\n549,946 | 2 s\n")
	for _, unwanted := range []string{"one-position", "depth |", "[figure", "Deeper until", "Against the", "Is the search correct"} {
		assert.Check(t, !strings.Contains(page, unwanted), "%q is in:\n%s", unwanted, page)
	}
}
