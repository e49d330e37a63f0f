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

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/journal"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// interrupted is a sampler whose search ends, but whose check of it does not.
type interrupted struct{ sampler.Sampler }

func (interrupted) Sample(context.Context, plan.Entry, int, []forecast.Measurement) (sampler.Outcome, error) {
	return sampler.Outcome{Runs: 1, Metrics: []bench.Metric{{Value: 5, Unit: bench.UnitTime}}}, context.Canceled
}

func TestAnInterruptedDepthIsLeftForTheNextRun(t *testing.T) {
	entries, err := plan.Entries(catalog.Plan{Sizes: []string{"4"}, Algos: []string{"minimax"}}, nil)
	assert.NilError(t, err)
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	for _, to := range []int{0, 4} {
		path := filepath.Join(t.TempDir(), results.FileName)
		file, earlier, err := journal.Open(path)
		assert.NilError(t, err)
		config := Config{Entries: entries, Settings: results.Settings{From: 2, Step: 2, To: to, Count: 1, Limit: time.Second}}
		assert.ErrorIs(t, Run(t.Context(), config, interrupted{}, file, earlier, meter), context.Canceled)
		assert.NilError(t, file.Close())
		text, err := os.ReadFile(path)
		assert.NilError(t, err)
		assert.Assert(t, !bytes.Contains(text, []byte("\nBenchmark")), "with --to %d:\n%s", to, text)
	}
}

// recorder is a sampler that notes who searched which positions, and finishes at most 3 in a slice.
type recorder struct {
	sampler.Sampler
	calls []string
}

var oneSample = sampler.Outcome{Runs: 1, Metrics: []bench.Metric{{Value: 5, Unit: bench.UnitTime}}}

func (r *recorder) Sample(_ context.Context, entry plan.Entry, depth int, _ []forecast.Measurement) (sampler.Outcome, error) {
	r.calls = append(r.calls, fmt.Sprint(entry.Method.Algo[:1], depth))
	return oneSample, nil
}

func (r *recorder) SampleEach(_ context.Context, entry plan.Entry, _ int, batch []int, _ sampler.History, _ time.Duration) ([]sampler.Outcome, error) {
	batch = batch[:min(3, len(batch))]
	r.calls = append(r.calls, fmt.Sprint(entry.Method.Algo[:1], batch))
	return slices.Repeat([]sampler.Outcome{oneSample}, len(batch)), nil
}

func TestSeriesTakeTurnsInAlternatingOrder(t *testing.T) {
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	for _, c := range []struct {
		positions, count, to int
		want                 string
	}{
		{0, 3, 4, "m2 a2 m4 a4 a2 m2 a4 m4 m2 a2 m4 a4"},
		{3, 1, 2, "m[0] a[0] a[1] m[1] m[2] a[2]"},
		{24, 1, 2, "m[0 1] a[0 1] a[2 3] m[2 3] m[4 5]"},
		{8, 6, 2, "m[0 1 2] a[0 1 2] a[3 4 5] m[3 4 5] m[6 7] a[6 7] a[0 1 2] m[0 1 2]"},
	} {
		entries, err := plan.Entries(catalog.Plan{Sizes: []string{"4"}, Algos: []string{"minimax", "alphabeta"}}, nil)
		assert.NilError(t, err)
		for i := 0; i < len(entries) && c.positions > 0; i++ {
			entries[i].Set = positions.Of(entries[i].Setup, make([]string, c.positions))
		}
		file, earlier, err := journal.Open(filepath.Join(t.TempDir(), results.FileName))
		assert.NilError(t, err)
		var r recorder
		config := Config{Entries: entries, Settings: results.Settings{From: 2, Step: 2, To: c.to, Count: c.count, Limit: time.Second}}
		assert.NilError(t, errors.Join(Run(t.Context(), config, &r, file, earlier, meter), file.Close()))
		assert.Assert(t, strings.HasPrefix(strings.Join(r.calls, " "), c.want), "%v", r.calls)
	}
}

func TestASearchThatHoldsItsTreeGetsAShortSurveyOfGames(t *testing.T) {
	s := sweeper{Config: Config{Settings: results.Settings{Limit: 8 * time.Second}, Survey: estimate.Options{Budget: time.Minute}}}
	for algo, want := range map[string]time.Duration{"tree": 2 * time.Second, "minimax": 15 * time.Second} {
		one := newTrack(plan.Entry{Spec: catalog.Spec{Method: catalog.Method{Algo: algo}}}, 0)
		assert.Equal(t, s.surveyOfMany(one).Spend, want, algo)
	}
}
