package estimate

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// counted is a subject whose full tree is known exactly, so that no estimate depends on a clock. The
// minimal tree is one seeded walk.
type counted struct {
	catalog.Subject
	full []treesize.Estimate
}

func (c counted) Sampler() treesize.Sampler { return c }

func (counted) Count(context.Context, int, uint64) (treesize.Estimate, error) {
	return treesize.Estimate{}, nil
}

func (c counted) EstimateMinimax(context.Context, treesize.Survey) ([]treesize.Estimate, error) {
	return c.full, nil
}

func (c counted) EstimateMinimal(ctx context.Context, s treesize.Survey) ([]treesize.Estimate, error) {
	if c.Subject == nil {
		return c.full, nil
	}
	s.Spend = 1
	return treesize.Of(c.Subject).EstimateMinimal(ctx, s)
}

func (counted) EstimateAlphaBeta(context.Context, int, treesize.Survey) ([]treesize.Estimate, error) {
	return nil, nil
}

func (counted) SampleAlphaBeta(context.Context, int, int, treesize.Survey) (treesize.Estimate, bool, error) {
	return treesize.Estimate{}, false, nil
}

func sampleOf(depth int, nodes, expanded float64) series.Outcome {
	return series.Outcome{Cutoff: depth, Sample: runner.Sample{Metrics: []bench.Metric{{Value: nodes, Unit: bench.UnitNodes}, {Value: expanded, Unit: bench.UnitExpanded}}}}
}

func samplesOf(s *results.Series) (samples []series.Outcome) {
	for _, p := range s.Points {
		samples = append(samples, sampleOf(p.Depth, p.Median(bench.UnitNodes), p.Median(bench.UnitExpanded)))
	}
	return samples
}

// entryOf returns a built-in search of Konane.
func entryOf(t *testing.T, size string, method catalog.Method) series.Entry {
	t.Helper()
	start, err := catalog.Setup{Size: size}.Open()
	assert.NilError(t, err)
	return oursAt(start, method)
}

// The golden files show any change to the weights, and the bounds refuse one that is clearly for the worse.
func TestPrunedSearchesArePredictedFromRealCounts(t *testing.T) {
	const hidden = 3
	text, err := os.ReadFile("../../../../testdata/counts.txt")
	assert.NilError(t, err)
	positions := regexp.MustCompile(`--game (\w+) --size (\w+) --moves "(.*)"`).FindAllStringSubmatch(string(text), -1)
	set, err := resultfile.Read(bytes.NewReader(text), "counts")
	assert.NilError(t, err)
	all, err := set.Series(results.DepthKey)
	assert.NilError(t, err)
	for _, algo := range []string{"alphabeta", "pvs"} {
		t.Run(algo, func(t *testing.T) {
			var table strings.Builder
			var subject counted
			var misses, inSpreads []float64
			for _, s := range all { // minimax comes first for each position
				truth := samplesOf(s)
				if s.Key("algo") == "minimax" {
					subject.full = exactly(truth)
				}
				if s.Key("algo") != algo {
					continue
				}
				number, err := strconv.Atoi(s.Key("pos"))
				assert.NilError(t, err)
				flags := positions[number-1]
				subject.Subject, _, err = catalog.Spec{Setup: catalog.Setup{Game: flags[1], Size: flags[2], Moves: flags[3]}, Method: catalog.Method{Algo: algo}}.Open()
				assert.NilError(t, err)
				known := len(truth) - hidden
				estimates, err := estimatorFor(catalog.Method{Algo: algo}, false).estimate(t.Context(), subject, truth[:known], treesize.Survey{Spend: 1, MaxNodes: 1e12})
				assert.NilError(t, err)
				assert.Equal(t, len(estimates), len(truth))
				fmt.Fprintf(&table, "%-26s", results.Label(s.Name))
				for _, e := range estimates[known:] {
					ratio := e.Nodes / truth[e.Depth-1].Nodes()
					fmt.Fprintf(&table, "  %2d: %.2f ±%.2f", e.Depth, ratio, e.Spread)
					misses, inSpreads = append(misses, math.Abs(math.Log(ratio))), append(inSpreads, math.Abs(math.Log(ratio))/e.Spread)
				}
				table.WriteString("\n")
			}
			miss, spreads := math.Exp(results.Median(misses)), results.Median(inSpreads)
			assert.Check(t, miss < 1.35, "the median estimate is out by a factor of %.2f", miss)
			assert.Check(t, spreads > 0.3 && spreads < 1.3, "the median error is %.2f standard errors, where a normal one is 0.67", spreads)
			golden.Assert(t, "Estimated nodes over the true count, and the standard error of the logarithm, by depth\n"+table.String(), algo+".golden")
		})
	}
}

func TestEstimatesEndOnceBothParitiesPassTheLargestSize(t *testing.T) {
	var subject counted
	var samples []series.Outcome
	for depth := 1; depth <= 30; depth++ {
		subject.full = append(subject.full, treesize.Estimate{Depth: depth, Nodes: math.Pow(9, float64(depth))})
		samples = append(samples, sampleOf(depth, math.Pow(3, float64(depth)), 0))
	}
	estimates, err := estimateDeepening(forecast.DeepeningGrowth)(t.Context(), subject, samples[:6], treesize.Survey{Spend: 1, MaxNodes: 1e5})
	assert.NilError(t, err)
	first := slices.IndexFunc(estimates, func(e treesize.Estimate) bool { return e.Nodes > 1e5 })
	assert.Equal(t, len(estimates), first+2)
}

func TestASurveyOfASmallGameIsExactAndSurvivesItsFile(t *testing.T) {
	for _, algo := range []string{"minimax", "alphabeta", "pvs"} {
		entry := entryOf(t, "4", catalog.Method{Algo: algo, TableBytes: 1 << 16})
		f, err := ProbePosition(t.Context(), entry, Options{Budget: time.Hour, Spend: time.Minute})
		assert.NilError(t, err)
		set, err := resultfile.Read(strings.NewReader(f.Lines("X")), "f")
		assert.NilError(t, err)
		all, err := set.Series(results.DepthKey)
		assert.NilError(t, err)
		s := all[0]
		assert.DeepEqual(t, s.Stop, results.CompleteAt(len(s.Points)))
		assert.Equal(t, len(s.Estimates), len(s.Points))

		subject, _, err := entry.Open()
		assert.NilError(t, err)
		for i, p := range s.Points {
			r, err := subject.Search(t.Context(), i+1)
			assert.NilError(t, err)
			assert.Equal(t, p.Median(bench.UnitNodes), float64(r.Nodes), "%s at depth %d", algo, p.Depth)
			assert.Equal(t, s.Estimates[i], results.Estimate{Depth: i + 1, Nodes: float64(r.Nodes), Expanded: float64(r.Expanded), Complete: i+1 == len(s.Points)})
		}
	}
}

// watched notes whether alpha-beta's own tree was sampled.
type watched struct {
	catalog.Subject
	sampled *bool
}

func (w watched) Sampler() treesize.Sampler { return watchedSampler{treesize.Of(w.Subject), w.sampled} }

type watchedSampler struct {
	treesize.Sampler
	sampled *bool
}

func (watchedSampler) EstimateAlphaBeta(context.Context, int, treesize.Survey) ([]treesize.Estimate, error) {
	return nil, nil
}

func (w watchedSampler) SampleAlphaBeta(context.Context, int, int, treesize.Survey) (treesize.Estimate, bool, error) {
	*w.sampled = true
	return treesize.Estimate{}, false, nil
}

func TestABroadSurveySamplesNoSingleDepth(t *testing.T) {
	entry := entryOf(t, "8", catalog.Method{Algo: "alphabeta"})
	subject, _, err := entry.Open()
	assert.NilError(t, err)
	for _, broad := range []bool{false, true} {
		var sampled bool
		f, err := sampleTree(t.Context(), entry, watched{subject, &sampled}, Options{Budget: time.Hour, Spend: time.Second, Broad: broad})
		assert.NilError(t, err)
		assert.Assert(t, sampled != broad && len(f.Estimates) > len(f.Samples), "broad: %v", broad)
	}
}

func TestASurveyCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := ProbePosition(ctx, entryOf(t, "8", catalog.Method{Algo: "minimax"}), Options{Budget: time.Hour, Spend: time.Minute})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestASampleCorrectsItsDepthByItsPrecisionAndTheOneBeforeInPart(t *testing.T) {
	expected := []treesize.Estimate{{Depth: 8, Nodes: 100, Spread: 0.2}, {Depth: 9, Nodes: 1000, Spread: 0.2}}
	got := corrected(expected, treesize.Estimate{Depth: 9, Nodes: 4000, Spread: 0.2})
	assert.Assert(t, math.Abs(got[1].Nodes-2000) < 1e-6 && math.Abs(got[1].Spread-0.2/math.Sqrt2) < 1e-9, got[1])
	assert.Assert(t, got[0].Nodes > 150 && got[0].Nodes < 200 && got[0].Spread > got[1].Spread, got[0])
}
