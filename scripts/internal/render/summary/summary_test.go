package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/analyse/versus"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func toyRun(t *testing.T, budget float64) *cutoffs.Findings {
	t.Helper()
	set, err := resultfile.ReadFiles(nil, "../../../../testdata/toy.txt")
	assert.NilError(t, err)
	o, err := cutoffs.Find(set, results.DepthKey, budget)
	assert.NilError(t, err)
	return o
}

func TestTheTablesOfARun(t *testing.T) {
	o := toyRun(t, 30)
	assert.DeepEqual(t, Cutoffs(o).Rows[1], []string{"toy 6x6", "minimax", "8", "~11.1 s", "~111 million", "~111 s", "forecast"})
	board := cutoffs.Evaluations(o.Set)[0]
	golden.Assert(t, fmt.Sprintf("%s\n%s\n%s\n%s\n%s\n%s",
		Cutoffs(o), Depths(o.Lines()[1].Forecast), Stops(o), Trials(o.Trials(), o.Budget), EvaluationsCaption(board), Evaluations(board)), "run.golden")
}

func TestTheTablesOfGameCutoffs(t *testing.T) {
	o := toyRun(t, 30)
	line := &o.Boards[0].Lines[1]
	line.Game = &forecast.Game{
		Cutoff: 6, Basis: forecast.Played, Budget: 30, Hardest: "a1 b1",
		Depths: []forecast.GameDepth{{Depth: 5, Seconds: 2, Low: 1, High: 4}, {Depth: 6, Seconds: 20, Low: 10, High: 40, Games: 20}, {Depth: 7, Seconds: 90, Low: 50, High: 110}},
		Costs:  &results.GameCosts{Games: 12},
	}
	line.Played = []results.PlayedGame{{Depth: 6, Longest: 20, Ply: 11}, {Depth: 6, Longest: 31, Ply: 14}, {Depth: 6, Longest: 3, Ply: 9}}
	assert.DeepEqual(t, GameCutoffs(o).Rows, [][]string{{"toy 6x6", "minimax", "6", "20 s", "~90 s", "played"}})
	line.Verified = []results.PlayedGame{{Depth: 7, Longest: 31.5, Ply: 12, Stopped: true}}
	assert.DeepEqual(t, HardestSearched(o).Rows, [][]string{{"toy 6x6", "minimax", "7", "over 31.5 s", "12", ""}})
	assert.DeepEqual(t, PlayedGames(o).Rows, [][]string{{"toy 6x6", "minimax", "6", "3", "2", "31 s", "14", ""}})
	golden.Assert(t, Game(line.Game), "game.golden")
}

func TestTheTextOfVersus(t *testing.T) {
	row := versus.Row{
		Name: "Search/algo=pvs/threads=2", BaseName: "Search/algo=pvs", Depth: 4, Positions: 9, LeftOut: map[results.Reason]int{results.OutOfTime: 1},
		NodesRatio: 1.2, NodesLow: 1.1, NodesHigh: 1.3, TimeRatio: 0.5, TimeLow: 0.4, TimeHigh: 0.625, Turns: 12, Verdict: "quicker",
		Metrics: []versus.Metric{{Unit: "hit-rate", Value: 0.15, BaseValue: 0.3, Ratio: 0.5, Low: 0.45, High: 0.55, NoRatio: 2, Verdict: "worse"}},
		Gains:   []versus.Position{{Number: 3, Text: "d5 e5", NodesRatio: 0.9, TimeRatio: 0.3}}, Losses: []versus.Position{{Number: 7, Text: "a8 b8", NodesRatio: 2, TimeRatio: 1.1}},
	}
	threads := row
	threads.Name, threads.Turns, threads.SpeedUp, threads.Overhead, threads.Metrics, threads.Gains = "Search/threads=4", 1, new(2.0), new(0.2), nil, nil
	golden.Assert(t, Versus(&versus.Report{Base: "threads=1", Rows: []versus.Row{row, threads}, Unpaired: []string{"Search/algo=mtdf"}}), "versus.golden")
}

func TestACutoffThatIsNotKnownOrDoesNotExistIsSaid(t *testing.T) {
	assert.DeepEqual(t, Cutoffs(toyRun(t, 1e-9)).Rows[1][2:5], []string{"none", "", ""})
	set, err := resultfile.Read(strings.NewReader("BenchmarkX/depth=3 1 5 ns/op\n"), "f")
	assert.NilError(t, err)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	assert.Assert(t, slices.Contains(Cutoffs(o).Rows[0], "too little data"))
	assert.Equal(t, len(Stops(o).Rows), 0, "a series that no sweep ran has no stop")
}

func TestAGameThatRanOutOfMemoryIsGivenNoTime(t *testing.T) {
	full := results.PlayedGame{Stopped: true, OutOfMemory: true, Longest: 9}
	assert.DeepEqual(t, worstOf([]results.PlayedGame{full}), []string{"", "", "1 ran out of memory"})
	assert.DeepEqual(t, worstOf([]results.PlayedGame{full, {Longest: 2, Ply: 7}}), []string{"2 s", "7", "1 ran out of memory"})
	assert.DeepEqual(t, worstOf([]results.PlayedGame{{Longest: 2, Ply: 7, Stopped: true}}), []string{"over 2 s", "7", ""})
}

func TestTheVerdictOfATrial(t *testing.T) {
	for want, trial := range map[string]results.Trial{
		"fits, as forecast":                           {Depth: 5, Low: 1, High: 3, Seconds: 2, Finished: true},
		"fits, as measured before":                    {Depth: 5, Low: 1, High: 3, Seconds: 9, Finished: true, Repeat: true},
		"a miss: fits":                                {Depth: 6, Low: 20, High: 90, Seconds: 25, Finished: true},
		"a miss: does not fit; off the interval":      {Depth: 5, Low: 1, High: 3, Seconds: 60},
		"does not fit, as forecast":                   {Depth: 6, Low: 40, High: 90, Seconds: 60},
		"does not fit, as forecast; off the interval": {Depth: 6, Low: 40, High: 90, Seconds: 35, Finished: true},
	} {
		judged := cutoffs.Trial{Trial: trial, Of: &results.Confirmed{Budget: 30, Cutoff: 5}}
		if trial.Finished {
			judged.Whole = trial.Seconds
		}
		assert.Equal(t, verdict(judged, 30), want)
		assert.Assert(t, strings.Contains(verdict(judged, 10), " in 30 s"), "another budget must be named")
	}
}

func TestTheTextOfAMatch(t *testing.T) {
	golden.Assert(t, Match(&contest.MatchResult{
		Wins: 60, Draws: 8, Losses: 32, Score: 0.64, Elo: 100, EloLow: 35.4, EloHigh: 170.6, Openings: 50,
		Players: [2]contest.Effort{{Name: "pvs:time=10ms", Depth: 9.31, Seconds: 0.0098, LongestSeconds: 0.021, Late: 3}, {Name: "greedy", Seconds: 2e-6, LongestSeconds: 5e-6, Failures: 1}},
	}), "match.golden")
}

func TestTheTextOfAPerftDifference(t *testing.T) {
	state, err := catalog.Setup{Size: "4", Moves: "b3 c3"}.Open()
	assert.NilError(t, err)
	golden.Assert(t, PerftDifference(&results.PerftDifference{
		State: state, Position: state.Position(), Line: state.History(), Moves: state.Moves(), Depth: 2, Ours: 4, Theirs: 5,
	}), "perft.golden")
}

func TestTheTextOfAProfile(t *testing.T) {
	shares := func(moves, evaluation float64) *hotspots.Summary {
		return &hotspots.Summary{
			Title: "toy", Samples: 1000,
			Parts:     []hotspots.Share{{Name: "move generation", Own: moves}, {Name: "evaluation", Own: evaluation}, {Name: "search", Own: 0.1}},
			Functions: []hotspots.Share{{Name: "toy.Successors", Own: moves, Total: moves + 0.05}},
		}
	}
	now, few := shares(0.6, 0.3), &hotspots.Summary{Title: "toy", Samples: 7, TooFew: true}
	allocated := &profile.Profile{Sample: []*profile.Sample{{Value: []int64{1, 1024}}, {Value: []int64{2, 2048}}}}
	golden.Assert(t, strings.Join([]string{
		Profile(now), ProfileDiff(now.Since(shares(0.4, 0.5))), Parts(now), Allocations(allocated), Allocations(&profile.Profile{}),
		Profile(few), ProfileDiff(now.Since(few)),
	}, "\n"), "profile.golden")
}

func TestEachShareOfTheStatsIsOfItsOwnTotal(t *testing.T) {
	text := Stats(&search.Stats{
		Plies:   []search.PlyStats{{Nodes: 1, Expanded: 1, Successors: 999}, {Nodes: 999}},
		Cutoffs: 50, FirstMoveCutoffs: 45, TableProbes: 200, TableHits: 80, TableCutoffs: 20,
	})
	for _, want := range []string{"50, of which 90% by the first move", "200 probes, 80 hits (40%), 20 cutoffs (10%)"} {
		assert.Check(t, strings.Contains(text, want), "%s\nlacks %s", text, want)
	}
}
