package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/optimize"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// No result is reported on the seeds that the weights are fitted on. The first gives a few positions at
// about the real budget, and the second many more, searched less deeply.
const (
	fittingSeed, widerSeed = 101, 102
	fittingBudget          = 10 * time.Second
	widerBudget            = fittingBudget / 20
)

// history is the real sizes of one search, and what there is to predict them from.
type history struct {
	forecast.Past
	forecast.Shape
}

// question is a depth to predict from the first few of a history.
type question struct {
	history
	depth int
	size  float64 // the answer
}

// miss returns how far out a prediction is, and how far out its 90% interval allows.
func (q question) miss(w forecast.GrowthWeights) (size, allowed float64) {
	predicted := w.Extend(q.Past, q.Shape, q.size+3)
	p := predicted[min(q.depth, len(predicted))-1]
	return math.Abs(p.Cost - q.size), forecast.Z90 * p.Spread
}

// questions asks as a forecast would: for the depths that are larger than those known by about gap, in logarithms.
// They are chosen by a first guess, since a choice by the outcome would teach the weights to expect it.
func (h history) questions(guess forecast.GrowthWeights, gap float64) (all []question) {
	// What is known leaves this much more room below the last depth, so that nearly every question has an answer.
	const fewestKnown, leastRoom, mostRoom = 4, 0.4, 2
	whole, last := h.Sizes, len(h.Sizes)-1
	for known := last - 1; known >= fewestKnown; known-- {
		h.Sizes = maps.Clone(h.Sizes)
		delete(h.Sizes, known+1)
		predicted := guess.Extend(h.Past, h.Shape, whole[known]+gap)
		beyond := slices.IndexFunc(predicted, func(p forecast.Prediction) bool { return p.Depth > known && p.Cost > whole[known]+gap })
		// Our searches are known to well past the first few thousand nodes, in which they grow differently.
		const settled = 10
		if h.Minimal != nil && whole[known] < settled {
			break
		}
		if room := whole[last] - whole[known] - gap; beyond < 0 || room < leastRoom || room > mostRoom {
			continue
		}
		for _, p := range predicted[max(beyond-1, known) : beyond+1] {
			if p.Depth <= last {
				all = append(all, question{h, p.Depth, whole[p.Depth]})
			}
		}
	}
	return all
}

// fitGrowth fits the weights of our pruned searches, on counts, which a busy machine does not change.
func fitGrowth(ctx context.Context, meter *progress.Meter) (text string, err error) {
	for _, kind := range []struct {
		algo string
		fits []sharesFit
	}{
		{"alphabeta", []sharesFit{{name: "AlphaBeta", gap: 3.5}}},
		{"pvs", []sharesFit{{name: "Deepening", gap: 3.8, steady: true}, {name: "DeepeningSurveyed", gap: 3.8}}},
	} {
		var histories []history
		for _, ground := range []struct {
			seed   uint64
			count  int
			budget time.Duration
		}{{fittingSeed, *positionCount, fittingBudget}, {widerSeed, 2 * *positionCount, widerBudget}} {
			all, err := seriesOn(ctx, ground.seed, ground.count, true)
			if err != nil {
				return "", err
			}
			for i, spec := range slices.DeleteFunc(all, func(s catalog.Spec) bool { return s.Method.Algo != kind.algo }) {
				meter.Count(kind.algo, i, len(all)/len(algorithms))
				h, err := historyOf(ctx, spec, ground.budget)
				if err != nil {
					return "", err
				}
				histories = append(histories, h...)
			}
		}
		for _, f := range kind.fits {
			line, err := f.on(histories)
			if err != nil {
				return "", err
			}
			text += line
		}
	}
	return text, nil
}

// historyOf returns none for a series that sees to the end of the game.
func historyOf(ctx context.Context, spec catalog.Spec, budget time.Duration) ([]history, error) {
	t, err := truthOf(ctx, spec, budget)
	if err != nil || t.complete() {
		return nil, err
	}
	subject, _, err := spec.Open()
	if err != nil {
		return nil, err
	}
	algorithm, _ := catalog.FindAlgorithm(spec.Method.Algo) // it has just been opened
	h := history{forecast.Past{Sizes: forecast.Sizes{0: 0}, Values: map[int]game.Value{}}, estimate.ShapeOf(ctx, subject, algorithm, len(t.Counts))}
	for i, c := range t.Counts {
		h.Sizes[i+1] = math.Log(c.Nodes)
		// Values are not stored, and only those of the depths that are predicted from are needed.
		if algorithm.Deepens && 12*c.Nodes < t.Counts[len(t.Counts)-1].Nodes {
			r, err := subject.Search(ctx, i+1)
			if err != nil {
				return nil, err
			}
			h.Values[i+1] = r.Value
		}
	}
	return []history{h}, nil
}

// sharesFit is one set of weights to fit.
type sharesFit struct {
	name   string
	gap    float64 // from the last size that is known to the one that is asked for, in logarithms
	steady bool
}

func (f sharesFit) on(histories []history) (string, error) {
	if len(histories) == 0 {
		return "", nil
	}
	// Only a user's program is tried elsewhere, and only ours has a minimal tree and values.
	weightsOf := func(x []float64) forecast.GrowthWeights {
		if histories[0].Minimal == nil {
			return forecast.GrowthWeights{Own: x[0], Elsewhere: x[1], Usual: x[2], Carry: x[3]}
		}
		w := forecast.GrowthWeights{Own: x[0], Guide: x[1], Usual: x[2], Carry: x[3]}
		if deepens := len(histories[0].Values) > 0; deepens {
			w.Upset, w.Steady = x[4], f.steady
		}
		return w
	}
	guess := []float64{0.3, 0.25, 0.2, 0.2, 0.1}
	var questions, nearer []question
	for _, h := range histories {
		questions = append(questions, h.questions(weightsOf(guess), f.gap)...)
		nearer = append(nearer, h.questions(weightsOf(guess), f.gap/2)...)
	}
	// Not squares, as a change of the best move now and then makes a freak of one depth.
	growth, err := leastLoss(questions, guess, weightsOf, func(size, _ float64) float64 { return size })
	if err != nil {
		return "", err
	}
	withSpread := func(x []float64) forecast.GrowthWeights {
		w := growth
		w.Spread, w.Power = math.Abs(x[0]), min(max(x[1], 0.5), 1)
		if w.Steady {
			w.Scatter = max(x[2], 0)
		}
		return w
	}
	// The quantile loss, which is least when each interval holds nine misses in ten. The nearer questions show how it widens.
	w, err := leastLoss(slices.Concat(questions, nearer), []float64{0.2, 0.6, 0.2}, withSpread, func(size, allowed float64) float64 { return max(9*(size-allowed), allowed-size) })
	if err != nil {
		return "", err
	}
	var sizes []float64
	for _, q := range questions {
		size, _ := q.miss(w)
		sizes = append(sizes, size)
	}
	return fmt.Sprintf("%s = Weights{Own: %.2f, Elsewhere: %.2f, Guide: %.2f, Usual: %.2f, Upset: %.2f, Carry: %.2f, Steady: %t, Spread: %.2f, Scatter: %.2f, Power: %.2f} // %d searches; median miss %.2f\n",
		f.name, w.Own, w.Elsewhere, w.Guide, w.Usual, w.Upset, w.Carry, w.Steady, w.Spread, w.Scatter, w.Power, len(histories), results.Median(sizes)), nil
}

// leastLoss returns the weights whose misses cost least in all.
func leastLoss(questions []question, guess []float64, weightsOf func([]float64) forecast.GrowthWeights, loss func(size, allowed float64) float64) (forecast.GrowthWeights, error) {
	total := func(x []float64) (sum float64) {
		w := weightsOf(x)
		for _, q := range questions {
			sum += loss(q.miss(w))
		}
		return sum
	}
	best, err := optimize.Minimize(optimize.Problem{Func: total}, guess, &optimize.Settings{FuncEvaluations: 300}, &optimize.NelderMead{SimplexSize: 0.1})
	if err != nil {
		return forecast.GrowthWeights{}, err
	}
	return weightsOf(best.X), nil
}
