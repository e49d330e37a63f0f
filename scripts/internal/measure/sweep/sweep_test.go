package sweep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// scripted is a program whose searches take no real time. It notes who searched which position.
type scripted struct {
	runner.Runner
	now   time.Time
	calls []string
	// interrupted has each search end with the end of its context.
	interrupted bool
	// took, if set, gives the time of a search.
	took func(depth int) time.Duration
}

func (*scripted) Traits() runner.Traits { return runner.Traits{FromCatalog: true} }

// Search fits three positions in a slice.
func (s *scripted) Search(_ context.Context, r runner.Request) (runner.Sample, error) {
	call := fmt.Sprint(r.Method.Algo[:1], r.Depth)
	if r.OneOfMany {
		call = r.Method.Algo[:1] + r.Setup.Position
	}
	s.now, s.calls = s.now.Add(slice/3+1), append(s.calls, call)
	if s.interrupted {
		return runner.Timed(5), context.Canceled
	}
	if s.took != nil {
		return runner.Timed(s.took(r.Depth)), nil
	}
	return runner.Timed(5), nil
}

// sweep adds a sweep of minimax and alphabeta to the file at path, over so many positions if that is not 0.
func (s *scripted) sweep(t *testing.T, path string, settings results.Settings, size int) error {
	t.Helper()
	config := Config{Settings: settings, Survey: estimate.Options{Clock: func() time.Time { return s.now }}}
	program := &programs.Program{Runner: s}
	for _, algo := range []string{"minimax", "alphabeta"} {
		entry := series.Entry{Name: "Search/algo=" + algo, Program: program, Spec: catalog.Spec{Method: catalog.Method{Algo: algo}}}
		if size > 0 {
			entry.Set = positions.Of(entry.Setup, strings.Split("0123456789ABCDEFGHIJKLMN"[:size], ""))
		}
		config.Entries = append(config.Entries, entry)
	}
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	file, earlier, err := resultfile.OpenJournal(path)
	assert.NilError(t, err)
	return errors.Join(Run(t.Context(), config, file, earlier, meter), file.Close())
}

func TestAnInterruptedDepthIsLeftForTheNextRun(t *testing.T) {
	for _, to := range []int{0, 4} {
		path := filepath.Join(t.TempDir(), results.FileName)
		assert.ErrorIs(t, (&scripted{interrupted: true}).sweep(t, path, results.Settings{From: 2, Step: 2, To: to, Count: 1, Limit: time.Second}, 0), context.Canceled)
		text, err := os.ReadFile(path)
		assert.NilError(t, err)
		assert.Assert(t, !bytes.Contains(text, []byte("\nBenchmark")), "with --to %d:\n%s", to, text)
	}
}

func TestSeriesTakeTurnsInAlternatingOrder(t *testing.T) {
	for _, c := range []struct {
		positions, count, to int
		want                 string
	}{
		{0, 3, 4, "m2 a2 m4 a4 a2 m2 a4 m4 m2 a2 m4 a4"},
		{3, 1, 2, "m0 a0 a1 m1 m2 a2"},
		{24, 1, 2, "m0 m1 a0 a1 a2 a3 m2 m3 m4 m5"},
		{8, 6, 2, "m0 m1 m2 a0 a1 a2 a3 a4 a5 m3 m4 m5 m6 m7 a6 a7 a0 a1 a2 m0 m1 m2"},
	} {
		var s scripted
		assert.NilError(t, s.sweep(t, filepath.Join(t.TempDir(), results.FileName), results.Settings{From: 2, Step: 2, To: c.to, Count: c.count, Limit: time.Second}, c.positions))
		assert.Assert(t, strings.HasPrefix(strings.Join(s.calls, " "), c.want), "%v", s.calls)
	}
}

func TestOnlyEvenDepthsAreRunOnceSearchesAreLong(t *testing.T) {
	for evenPast, want := range map[time.Duration]string{0: "m1 m2 m3 m4 m5 m6 m7 m8 m9 m10 m11", time.Second: "m1 m2 m3 m4 m5 m6 m8 m10 m11"} {
		s := scripted{took: func(depth int) time.Duration { return time.Millisecond << (2 * depth) }} // 256 ms at depth 4, and 4 s at 6
		settings := results.Settings{From: 1, Step: 1, To: 11, Count: 1, Limit: 2 * time.Hour, NoSkip: true, EvenPast: evenPast}
		assert.NilError(t, s.sweep(t, filepath.Join(t.TempDir(), results.FileName), settings, 0))
		assert.Equal(t, strings.Join(slices.DeleteFunc(s.calls, func(call string) bool { return call[0] != 'm' }), " "), want)
	}
}

func TestASweepResumesPastTheSamplesOfTrials(t *testing.T) {
	path, settings := filepath.Join(t.TempDir(), results.FileName), results.Settings{From: 2, Step: 2, To: 4, Count: 1, Limit: time.Second}
	assert.NilError(t, new(scripted).sweep(t, path, settings, 0))
	for _, depth := range []int{9, 10} {
		assert.NilError(t, resultfile.AppendTo(path, series.Outcome{Cutoff: depth, Sample: runner.Timed(5)}.ResultLine("Search/algo=minimax", results.Suffix(), 0)))
	}
	var s scripted
	settings.To = 12
	assert.NilError(t, s.sweep(t, path, settings, 0))
	assert.Equal(t, strings.Join(s.calls, " "), "m6 a6 m8 a8 a10 m12 a12")
	assert.Equal(t, samplesFor(results.Settings{Count: 6, Limit: time.Second}, 1.2), 1, "a search that is over the limit")
}

func TestASearchThatHoldsItsTreeGetsAShortSurveyOfGames(t *testing.T) {
	s := sweeper{Config: Config{Settings: results.Settings{Limit: 8 * time.Second}, Survey: estimate.Options{Budget: time.Minute}}}
	for algo, want := range map[string]time.Duration{"tree": 2 * time.Second, "minimax": 15 * time.Second} {
		one := newTrack(&series.Entry{Spec: catalog.Spec{Method: catalog.Method{Algo: algo}}}, 0)
		assert.Equal(t, s.surveyOfMany(one).Spend, want, algo)
	}
}

func TestASetEndsOnceMoreThanOnePositionInTwentyIsLeftOut(t *testing.T) {
	one := newTrack(&series.Entry{Set: positions.Of(catalog.Setup{}, make([]string, 40))}, 0)
	for i, ends := range []bool{false, false, true} {
		one.positions[i].Stop = &results.Stop{Reason: results.OutOfTime, Depth: 4, Position: i + 1}
		assert.Equal(t, one.stopOfSet(results.Settings{}, 4) != nil, ends, "%d of 40 are left out", i+1)
	}
	assert.Assert(t, one.stopOfSet(results.Settings{To: 6}, 4) == nil, "a last depth was asked for")
}
