package sweep

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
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

func TestASearchThatHoldsItsTreeGetsAShortSurveyOfGames(t *testing.T) {
	s := sweeper{Config: Config{Settings: results.Settings{Limit: 8 * time.Second}, Survey: estimate.Options{Budget: time.Minute}}}
	for algo, want := range map[string]time.Duration{"tree": 2 * time.Second, "minimax": 15 * time.Second} {
		one := newTrack(plan.Entry{Spec: catalog.Spec{Method: catalog.Method{Algo: algo}}}, 0)
		assert.Equal(t, s.surveyOfMany(one).Spend, want, algo)
	}
}
