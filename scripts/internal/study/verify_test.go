package study

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

const budget = 30 * time.Second

// scripted is a program whose searches take no real time. One at a depth that it has no seconds for crashes.
type scripted struct {
	runner.Runner
	seconds  map[int]float64
	requests []runner.Request
}

func (*scripted) Traits() runner.Traits { return runner.Traits{FromCatalog: true} }

func (s *scripted) Twin() runner.Runner { return s }
func (*scripted) Close() string         { return "" }

func (s *scripted) Search(_ context.Context, r runner.Request) (runner.Sample, error) {
	s.requests = append(s.requests, r)
	seconds, known := s.seconds[r.Depth]
	if !known {
		return runner.Failed(io.ErrUnexpectedEOF), nil
	}
	sample := runner.Timed(min(time.Duration(seconds*float64(time.Second)), r.Limit))
	if seconds > r.Limit.Seconds() {
		sample.Fault = runner.OutOfTime
	}
	return sample, nil
}

func (s *scripted) depths() (depths []int) {
	for _, r := range s.requests {
		depths = append(depths, r.Depth)
	}
	return depths
}

// verified has a study verify a made-up sweep, and then resume. In the sweep, depth 6 takes 0.1 s and each
// ply ten times more, so the one-position cutoff is forecast as 8. Any game cutoff is forecast as 7.
func (s *scripted) verified(t *testing.T, spec runner.Spec, start catalog.Setup, algo, hardest string) (line cutoffs.Line, said string) {
	t.Helper()
	state, err := start.Open()
	assert.NilError(t, err)
	study := Study{Out: t.TempDir()}
	entry := series.Of(&programs.Program{Runner: s, Spec: spec}, state, catalog.Method{Algo: algo})
	study.Entries, study.Survey.Budget = []series.Entry{entry}, budget
	text, costs := results.Preamble(results.Settings{Plan: "p", Exec: spec.Command()}, ""), &results.GameCosts{Hardest: []string{hardest}}
	for depth := 1; depth <= 8; depth++ {
		seconds := math.Pow(10, float64(depth-7))
		if depth <= 6 {
			text += series.Outcome{Cutoff: depth, Sample: runner.Timed(time.Duration(seconds * float64(time.Second)))}.ResultLine(entry.Name, "", 0)
		}
		costs.Depths = append(costs.Depths, results.GameCost{Depth: depth, Seconds: 10 * seconds, Spread: 0.1})
	}
	assert.NilError(t, os.MkdirAll(study.Results(), 0o750))
	assert.NilError(t, os.WriteFile(study.File(), []byte(text+results.Lines(entry.Note(), results.Note{Series: entry.Name, Game: costs})), 0o600))

	var messages strings.Builder
	meter := progress.Start(&messages)
	findings, err := study.verify(t.Context(), meter)
	meter.Stop()
	assert.NilError(t, err)
	if searches := len(s.requests); !strings.Contains(messages.String(), "warning") {
		again, err := study.verify(t.Context(), meter)
		assert.NilError(t, err)
		assert.Equal(t, len(s.requests), searches, "a study that resumes has searched again")
		assert.Equal(t, again.Lines()[0].Answer(), findings.Lines()[0].Answer())
	}
	return findings.Lines()[0], messages.String()
}

var (
	builtIn = programs.Ours(catalog.Style{})
	theirs  = runner.Spec{Kind: &runner.Kind{Flag: "player"}, Program: "mine.py"}
)

func TestOurOnePositionCutoffIsReallySearched(t *testing.T) {
	for name, c := range map[string]struct {
		seconds map[int]float64
		depths  []int
		cutoff  int
	}{
		"as forecast":   {map[int]float64{8: 25}, []int{8}, 8},
		"stepping down": {map[int]float64{8: 31, 7: 31}, []int{8, 7}, 6},
		"going on":      {map[int]float64{8: 3, 9: 29}, []int{8, 9}, 9},
	} {
		t.Run(name, func(t *testing.T) {
			s := &scripted{seconds: c.seconds}
			line, said := s.verified(t, builtIn, catalog.Setup{}, "pvs", "")
			assert.DeepEqual(t, s.depths(), c.depths)
			assert.Equal(t, line.OnePosition(), cutoffs.Cutoff{Kind: cutoffs.OnePositionCutoff, Depth: c.cutoff, Basis: cutoffs.Searched}, "%v %s", s.depths(), said)
			assert.Equal(t, len(line.Confirmations), len(s.requests))
			for _, r := range s.requests {
				assert.Equal(t, r.Limit, budget)
			}
		})
	}
}

func TestAForecastInMuchDoubtIsFirstBroughtNearer(t *testing.T) {
	f := forecast.Forecast{Cutoff: 19, Depths: []forecast.Depth{{Depth: 15}, {Depth: 16}, {Depth: 19}}}
	for f.SafeCutoff = 15; f.SafeCutoff <= 16; f.SafeCutoff++ {
		assert.Equal(t, sweep.DepthToTry(new(results.Series), f, 30), map[int]int{15: 15, 16: 19}[f.SafeCutoff])
	}
}

func TestOnlyOurOwnSearchesOnOneThreadRunSideBySide(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	atOnce := func(spec runner.Spec, threads int) int {
		var s Study
		s.Entries = []series.Entry{{Program: &programs.Program{Spec: builtIn}}, {Program: &programs.Program{Spec: spec}}}
		s.Entries[1].Method.Threads = threads
		return s.sideBySide()
	}
	assert.DeepEqual(t, []int{atOnce(builtIn, 1), atOnce(builtIn, 2), atOnce(theirs, 1)}, []int{2, 1, 1})
	runtime.GOMAXPROCS(1)
	assert.Equal(t, atOnce(builtIn, 1), 1)
}

func TestOnlyTheUsualBoardsAreSearchedAndNoTreeIsHeld(t *testing.T) {
	var s scripted
	s.verified(t, builtIn, catalog.Setup{Size: "10"}, "pvs", "")
	s.verified(t, builtIn, catalog.Setup{}, "tree", "")
	assert.Equal(t, len(s.requests), 0)
}

func TestAUsersGameCutoffStepsDownOnTheHardestPosition(t *testing.T) {
	opened, err := catalog.Setup{Moves: "d5 e5"}.Open()
	assert.NilError(t, err)
	for _, start := range []catalog.Setup{{}, {Moves: "d5 e5"}, {Position: opened.Position()}} {
		t.Run(fmt.Sprint(start), func(t *testing.T) {
			hardest, err := start.Open()
			assert.NilError(t, err)
			hardest = hardest.After(0).After(0)
			s := &scripted{seconds: map[int]float64{7: 99, 6: 30.5, 5: 29}}
			line, _ := s.verified(t, theirs, start, "minimax", hardest.Setup().Moves)
			assert.DeepEqual(t, s.depths(), []int{7, 6, 5})
			assert.Equal(t, line.Answer(), cutoffs.Cutoff{Kind: cutoffs.GameCutoff, Depth: 5, Basis: forecast.Verified})
			for _, r := range s.requests {
				assert.Equal(t, r.State.Position(), hardest.Position())
				assert.Check(t, r.Limit > budget && r.Limit < budget*11/10, r.Limit)
			}
		})
	}
}

func TestACrashOnTheHardestPositionLeavesTheCutoffAForecast(t *testing.T) {
	var s scripted
	line, said := s.verified(t, theirs, catalog.Setup{}, "minimax", "d5 e5")
	assert.DeepEqual(t, s.depths(), []int{7})
	assert.Equal(t, line.Answer().Basis, forecast.Predicted)
	assert.Check(t, strings.Contains(said, "at depth 7 is not verified: it failed from"), said)
}
