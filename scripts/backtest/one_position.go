package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// The back-test of cutoffs for one position.

var (
	positionCount = flag.Int("positions", 32, "positions of each game")
	budget        = flag.Duration("budget", 30*time.Second, "the time for a move from them")
	spend         = flag.Duration("spend", 0, "the time for a forecast (default that of plybench)")
	realEvery     = flag.Int("real", 30, "also search one case in so many for real, to check the times that come from stored counts")
	chosenSeries  = flag.String("series", "", "take only the positions and searches whose label has all these words, such as \"konane pvs\"")
)

// seriesOn returns each search from each position of the games, or of only those that are fitted on.
func seriesOn(ctx context.Context, seed uint64, count int, fitting bool) (all []catalog.Spec, err error) {
	for _, g := range grounds {
		if fitting && !g.fitted {
			continue
		}
		setups, err := g.positions(ctx, count, seed, !fitting)
		if err != nil {
			return nil, err
		}
		for _, setup := range setups {
			all = append(all, withEachAlgorithm([]catalog.Spec{{Setup: setup}})...)
		}
	}
	return slices.DeleteFunc(all, func(s catalog.Spec) bool {
		return slices.ContainsFunc(strings.Fields(*chosenSeries), func(word string) bool {
			return !slices.Contains([]string{s.Setup.Game, s.Setup.Size, s.Method.Algo}, word)
		})
	}), nil
}

func backtestPositions(ctx context.Context, meter *progress.Meter) (string, error) {
	all, err := seriesOn(ctx, *seed, *positionCount, false)
	if err != nil {
		return "", err
	}
	var sampling, shaped, plain []outcome
	var realOverStored []float64
	for i, spec := range all {
		meter.Count("searches", i, len(all))
		t, err := truthOf(ctx, spec, *budget)
		if err != nil {
			return "", err
		}
		entry, err := entryOf(spec)
		if err != nil {
			return "", err
		}
		start := time.Now()
		findings, err := estimate.ProbePosition(ctx, entry, estimate.Options{Budget: *budget, Spend: cmp.Or(*spend, estimate.DefaultSpend(*budget))})
		if err != nil {
			return "", err
		}
		if t.cutoff(*budget) <= len(findings.Samples) {
			continue // the survey measured the answer, so there was nothing to forecast
		}
		sampling = append(sampling, judge(spec, t, forecastFrom(findings, nil), time.Since(start)))
		shallow := shallowDepths(findings, i%2 == 0)
		plain = append(plain, judge(spec, t, forecastFrom(shallow, nil), 0))
		f, err := shapedForecast(ctx, spec, shallow)
		if err != nil {
			return "", err
		}
		shaped = append(shaped, judge(spec, t, f, 0))
		// A step of one more than a multiple of the algorithms takes each of them in turn.
		if *realEvery > 0 && i%(*realEvery+1) == 0 {
			ratio, err := timeForReal(ctx, spec, t)
			if err != nil {
				return "", err
			}
			realOverStored = append(realOverStored, ratio)
		}
	}
	text := fmt.Sprintf("Sampling, with a budget of %v\n%s\nThe curve, from timings of up to a hundredth of it\n%s\nThe curve, with the shape of the game\n%s", *budget, scores(sampling), scores(plain), scores(shaped))
	if len(realOverStored) > 0 {
		text += fmt.Sprintf("\n%d real searches took %s times what their stored counts gave (%s to %s)\n", len(realOverStored),
			human.Figure(results.Median(realOverStored)), human.Figure(slices.Min(realOverStored)), human.Figure(slices.Max(realOverStored)))
	}
	return text, nil
}

// timeForReal searches to the true cutoff, and returns its time over that which the counts gave.
func timeForReal(ctx context.Context, spec catalog.Spec, t *truth) (float64, error) {
	subject, _, err := spec.Open()
	if err != nil {
		return 0, err
	}
	depth := t.cutoff(*budget)
	sample, err := subject.Measure(ctx, depth, 0)
	if err == nil && countOf(sample) != t.Counts[depth-1] {
		err = fmt.Errorf("%s at depth %d has the counts %+v, but %+v were stored", subject.Series(), depth, countOf(sample), t.Counts[depth-1])
	}
	return sample.Seconds() / t.seconds(depth), err
}

// shallowDepths is what someone's file might hold: no estimates, and perhaps only the even depths.
func shallowDepths(probed estimate.Findings, evenOnly bool) estimate.Findings {
	return estimate.Findings{Samples: slices.DeleteFunc(slices.Clone(probed.Samples), func(s series.Outcome) bool {
		return s.Seconds() > budget.Seconds()/100 || evenOnly && s.Cutoff%2 != 0
	})}
}

// shapedForecast gives the curve the whole tree below the position, as a name gives it that of the start.
func shapedForecast(ctx context.Context, spec catalog.Spec, shallow estimate.Findings) (forecast.Forecast, error) {
	subject, _, err := spec.Open()
	if err != nil || len(shallow.Samples) == 0 {
		return forecastFrom(shallow, nil), err
	}
	algorithm, _ := catalog.FindAlgorithm(spec.Method.Algo) // it has just been opened
	shape := estimate.ShapeOf(ctx, subject, algorithm, shallow.Samples[len(shallow.Samples)-1].Cutoff)
	return forecastFrom(shallow, func(e *forecast.Evidence) { e.Shape, e.Algorithm = shape, algorithm }), nil
}

// forecastFrom lets add, unless it is nil, add to the evidence.
func forecastFrom(findings estimate.Findings, add func(*forecast.Evidence)) forecast.Forecast {
	series, err := seriesOf(findings.Lines("Search"))
	if err != nil {
		return forecast.Forecast{Problem: err.Error()}
	}
	evidence := forecast.EvidenceOf(series)
	if add != nil {
		add(&evidence)
	}
	return forecast.Make("", evidence, budget.Seconds())
}

// outcome is how one forecast fared at the true cutoff.
type outcome struct {
	game, algo string
	// nodes is the forecast over the true count. It is infinite, like pliesOff, where there was no forecast.
	nodes, pliesOff float64
	// width is the top of the interval over its middle.
	width         float64
	held, overran bool
	spent         time.Duration
}

func judge(spec catalog.Spec, t *truth, f forecast.Forecast, spent time.Duration) outcome {
	o := outcome{game: spec.Setup.Game, algo: spec.Method.Algo, nodes: math.Inf(1), pliesOff: math.Inf(1), width: math.Inf(1), spent: spent}
	if f.Problem != "" {
		return o
	}
	cutoff := t.cutoff(*budget)
	actual, at := t.Counts[cutoff-1], cutoff
	o.pliesOff, o.overran = math.Abs(float64(f.Cutoff-cutoff)), (f.SafeCutoff > cutoff || f.Complete && f.SafeCutoff == f.Cutoff) && !actual.Complete
	// Past a complete depth every cutoff does the same work, so it is as right as any.
	if actual.Complete && (f.Cutoff > cutoff || f.Complete) {
		o.pliesOff = 0
	}
	// A forecast that is two plies short has no figure for the true cutoff, and is judged by its last.
	at = min(at, f.Depths[len(f.Depths)-1].Depth)
	if d, ok := f.At(at); ok {
		o.nodes, o.held = d.Nodes/actual.Nodes, d.Low <= t.seconds(cutoff) && t.seconds(cutoff) <= d.High
		o.width = d.High / d.Seconds
		if !f.Complete {
			o.nodes = d.Nodes / t.Counts[at-1].Nodes
		}
	}
	return o
}
