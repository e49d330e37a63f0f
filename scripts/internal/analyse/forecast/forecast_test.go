package forecast

import (
	"math"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
)

// series measures depths 2, 4 and so on up to last, at a microsecond a node.
func series(last int, startup float64, nodes func(depth int) float64) (e Evidence) {
	for depth := 2; depth <= last; depth += 2 {
		e.Add(Measurement{Depth: depth, Nodes: nodes(depth), Seconds: []float64{startup + nodes(depth)*1e-6}})
	}
	return e
}

func fourfold(depth int) float64 { return math.Pow(4, float64(depth)) }

// opening widens with each ply, as Konane does.
func opening(depth int) float64 { return math.Gamma(float64(depth + 2)) }

func with(e Evidence, change func(*Evidence)) Evidence {
	change(&e)
	return e
}

func stoppedBy(reason results.Reason, depth int, seconds float64) func(*Evidence) {
	return func(e *Evidence) { e.Stop = &results.Stop{Reason: reason, Depth: depth, Seconds: seconds} }
}

func sampledAs(nodes func(int) float64, bias float64) func(*Evidence) {
	return func(e *Evidence) {
		for depth := 1; depth <= 14; depth++ {
			e.Estimates = append(e.Estimates, results.Estimate{Depth: depth, Nodes: bias * nodes(depth), Expanded: nodes(depth) / 2, Spread: 0.01})
		}
	}
}

func overran(reason results.Reason, depth int, seconds float64) func(*Evidence) {
	return func(e *Evidence) {
		e.Overruns = append(e.Overruns, results.Trial{Depth: depth, Seconds: seconds, Nodes: seconds * 1e6, OutOfMemory: reason == results.OutOfMemory})
	}
}

// surging is ten times the size of fourfold from depth 10 on.
func surging(depth int) float64 {
	if depth < 10 {
		return fourfold(depth)
	}
	return 10 * fourfold(depth)
}

func uncounted(e *Evidence) {
	for i := range e.Measured {
		e.Measured[i].Nodes = 0
	}
}

func TestCutoffs(t *testing.T) {
	for _, c := range []struct {
		name     string
		evidence Evidence
		method   Method
		cutoff   int
		seconds  float64 // at the cutoff
	}{
		{"steady growth", series(8, 0, fourfold), Extension, 12, 16.78},
		{"a slow start", series(10, 0.3, fourfold), Extension, 12, 17.08},
		{"a slow start and no counts", with(series(10, 0.3, fourfold), uncounted), Extension, 12, 17.08},
		{"measured past the budget", series(14, 0, fourfold), Extension, 12, 16.78},
		{"widening, sampled", with(series(6, 0, opening), sampledAs(opening, 1)), Sampling, 9, 3.63},
		{"estimates that are all too high", with(series(6, 0, fourfold), sampledAs(fourfold, 3)), Sampling, 12, 16.78},
		{"a depth that ran out of time", with(series(8, 0, fourfold), stoppedBy(results.OutOfTime, 10, 60)), Extension, 9, 0.262},
		{"estimates that missed a surge", with(series(12, 0, surging), sampledAs(fourfold, 1)), Sampling, 10, 10.49},
		{"a trial that ran out of time", with(series(8, 0, fourfold), overran(results.OutOfTime, 12, 60)), Extension, 11, 4.19},
		{"such a trial between measured depths", with(series(14, 0, func(d int) float64 { return 5 * fourfold(d) }), overran(results.OutOfTime, 11, 60)), Extension, 10, 5.24},
		{"a trial that ran out of memory", with(series(8, 0, fourfold), overran(results.OutOfMemory, 11, 1)), Extension, 10, 1.05},
		{"a stop short of a measured depth", with(series(10, 0, fourfold), overran(results.OutOfMemory, 9, 1)), Extension, 12, 16.78},
		{"out of memory", with(series(8, 0, fourfold), stoppedBy(results.OutOfMemory, 10, 1)), Extension, 8, 0.0655},
		{"a deeper depth that is quicker", with(series(6, 0, fourfold), func(e *Evidence) {
			e.Add(Measurement{Depth: 7, Seconds: []float64{37.6}})
			e.Add(Measurement{Depth: 8, Seconds: []float64{12.5}})
		}), Extension, 6, 0.0041},
		{"complete", with(series(8, 0, fourfold), stoppedBy(results.Complete, 8, 0)), Measured, 8, 0.0655},
		{"complete by its counts", series(12, 0, func(d int) float64 { return fourfold(min(d, 8)) }), Measured, 8, 0.0655},
	} {
		f := Make("", c.evidence, 30)
		at, _ := f.At(f.Cutoff)
		if f.Method != c.method || f.Cutoff != c.cutoff || math.Abs(at.Seconds/c.seconds-1) > 0.03 || f.Complete != (c.method == Measured) {
			t.Errorf("%s: %s gives cutoff %d at %g s, complete %t", c.name, f.Method, f.Cutoff, at.Seconds, f.Complete)
		}
		if _, goesOn := f.At(f.Cutoff + 1); !f.Complete && goesOn == (f.OutOfMemoryAt == f.Cutoff+1) || f.SafeCutoff > f.Cutoff {
			t.Errorf("%s: safe cutoff %d, depths %v", c.name, f.SafeCutoff, f.Depths)
		}
		for _, d := range f.Depths {
			if _, measured := c.evidence.find(d.Depth); d.Measured != measured || d.Low > d.Seconds || d.High < d.Seconds || d.Depth == f.SafeCutoff && d.High > 30 {
				t.Errorf("%s: %+v", c.name, d)
			}
		}
	}
}

func TestACurveIsLessSureThanSamplingAndLessSoFurtherOut(t *testing.T) {
	width := func(e Evidence, depth int) float64 {
		d, _ := Predict(e, depth)
		return d.High / d.Low
	}
	curve := series(8, 0, fourfold)
	if sampled, near, far := width(with(curve, sampledAs(fourfold, 1)), 10), width(curve, 10), width(curve, 14); !(1 < sampled && sampled < near && near < far) {
		t.Errorf("the intervals span factors of %g, %g and %g", sampled, near, far)
	}
}

func TestAnEstimateSharesTheErrorOfTheNearestMeasuredDepth(t *testing.T) {
	e := with(series(12, 0, surging), sampledAs(fourfold, 1))
	for depth, scale := range map[int]float64{7: 1, 11: 10, 13: 10} {
		if d, _ := Predict(e, depth); math.Abs(d.Nodes/fourfold(depth)/scale-1) > 0.001 {
			t.Errorf("depth %d has %g times the estimated nodes, want %g", depth, d.Nodes/fourfold(depth), scale)
		}
	}
}

func TestAVagueEstimateIsNoLessSafeThanADeeperMeasurement(t *testing.T) {
	e := with(series(12, 0, fourfold), sampledAs(fourfold, 1))
	e.Estimates[10].Spread = 3
	deeper, _ := Predict(e, 12)
	if f := Make("", e, deeper.High); f.SafeCutoff != 12 {
		t.Errorf("the safe cutoff is %d, though the whole interval of depth 12 fits", f.SafeCutoff)
	}
}

func TestAPredictionIsNoLessThanAStoppedTrial(t *testing.T) {
	d, _ := Predict(with(series(8, 0, fourfold), overran(results.OutOfTime, 12, 60)), 12)
	if d.Measured || d.Low < 60 || d.High < 2*d.Seconds || d.Nodes < 60e6 {
		t.Errorf("after 60 s and 60 M nodes: %+v", d)
	}
}

func TestTooLittleToGoOnIsSaid(t *testing.T) {
	flat := with(series(8, 1, func(int) float64 { return 1 }), uncounted)
	for want, e := range map[string]Evidence{"no depth": {}, "only depth 2": series(2, 0, fourfold), "hardly grown": flat} {
		if f := Make("", e, 30); !strings.Contains(f.Problem, want) || f.Cutoff != 0 {
			t.Errorf("cutoff %d and %q, want %q", f.Cutoff, f.Problem, want)
		}
	}
}

func TestAProgramsTimesAreExtendedWithoutItsStartUp(t *testing.T) {
	for name, e := range map[string]Evidence{"with counts": series(10, 0.3, fourfold), "without": with(series(10, 0.3, fourfold), uncounted)} {
		d, _ := Predict(e, 13)
		assert.Check(t, math.Abs(e.StartUp()-0.3) < 0.001 && math.Abs(d.Seconds/(0.3+fourfold(13)*1e-6)-1) < 0.01, "%s: %g s to start, %+v", name, e.StartUp(), d)
	}
}

func TestADepthGoesAtThePaceOfItsParity(t *testing.T) {
	e := series(8, 0, fourfold)
	e.Add(Measurement{Depth: 7, Nodes: fourfold(7), Seconds: []float64{fourfold(7) * 0.6e-6}})
	odd, _ := Predict(e, 11)
	even, _ := Predict(e, 12)
	assert.Check(t, odd.Seconds/odd.Nodes < 0.7e-6 && even.Seconds/even.Nodes > 0.95e-6, "%+v and %+v", odd, even)
}

func TestOneSlowSampleDoesNotSetASampledTreeAside(t *testing.T) {
	e := with(series(8, 0, fourfold), sampledAs(fourfold, 1))
	e.Measured[2].Seconds[0] *= 3
	assert.Equal(t, Make("", e, 30).Method, Sampling)
}
