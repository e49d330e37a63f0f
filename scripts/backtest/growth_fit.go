package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/scripts/internal/analyse/share"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// No result is reported on the seed that the weights are fitted on.
const (
	fittingSeed   = 101
	fittingBudget = 10 * time.Second
)

// history is the real sizes of one search, and what there is to predict them from.
type history struct {
	own, whole share.Sizes
	elsewhere  share.Share
}

// misses hides the last few depths, predicts them, and returns each error in units of its expected spread.
func (h history) misses(w share.Weights) (all []float64) {
	const mostHidden, fewestKnown = 4, 4
	w.Spread = 1
	known, last := maps.Clone(h.own), len(h.own)-1
	for depth := last; depth > max(last-mostHidden, fewestKnown); depth-- {
		delete(known, depth)
		for _, p := range w.Extend(known, h.whole, h.elsewhere, math.Inf(1)) {
			if p.Depth >= max(depth, last-1) && p.Depth <= last {
				all = append(all, (p.Cost-h.own[p.Depth])/p.Spread)
			}
		}
	}
	return all
}

// fitGrowth fits the weights of our pruned searches, on counts, which a busy machine does not change.
func fitGrowth(ctx context.Context, meter *progress.Meter) (text string, err error) {
	all, err := seriesOn(ctx, fittingSeed, true)
	if err != nil {
		return "", err
	}
	for _, kind := range []struct{ name, algo string }{{"AlphaBeta", "alphabeta"}, {"Deepening", "pvs"}} {
		var histories []history
		for i, spec := range all {
			if spec.Method.Algo != kind.algo {
				continue
			}
			meter.Count(kind.algo, i, len(all))
			t, err := truthOf(ctx, spec, fittingBudget)
			if err != nil {
				return "", err
			}
			subject, _, err := spec.Open()
			if err != nil {
				return "", err
			}
			h := history{own: share.Sizes{0: 0}, whole: estimate.ShapeOf(ctx, subject, len(t.Counts))}
			for i, c := range t.Counts {
				h.own[i+1] = math.Log(c.Nodes)
			}
			if !t.complete() {
				histories = append(histories, h)
			}
		}
		line, err := fitShares(kind.name, histories)
		if err != nil {
			return "", err
		}
		text += line
	}
	return text, nil
}

func fitShares(name string, histories []history) (string, error) {
	if len(histories) == 0 {
		return "", nil
	}
	looksElsewhere := slices.ContainsFunc(histories, func(h history) bool { return h.elsewhere.Whole > 0 })
	weightsOf := func(x []float64) share.Weights {
		w := share.Weights{Own: x[0], Usual: x[1], Carry: x[2]}
		if looksElsewhere {
			w.Elsewhere = x[3]
		}
		return w
	}
	// Not squares, as a change of the best move now and then makes a freak of one depth.
	sizesOfMisses := func(x []float64) (sizes []float64) {
		for _, h := range histories {
			for _, miss := range h.misses(weightsOf(x)) {
				sizes = append(sizes, math.Abs(miss))
			}
		}
		return sizes
	}
	best, err := optimize.Minimize(optimize.Problem{Func: func(x []float64) float64 { return stat.Mean(sizesOfMisses(x), nil) }},
		[]float64{0.5, 0.2, 0.3, 0.1}, &optimize.Settings{FuncEvaluations: 400}, &optimize.NelderMead{SimplexSize: 0.1})
	if err != nil {
		return "", err
	}
	const z90 = 1.645
	w, sizes := weightsOf(best.X), slices.Sorted(slices.Values(sizesOfMisses(best.X)))
	return fmt.Sprintf("%s = Weights{Own: %.2f, Elsewhere: %.2f, Usual: %.2f, Carry: %.2f, Spread: %.2f} // from %d searches\n",
		name, w.Own, w.Elsewhere, w.Usual, w.Carry, stat.Quantile(0.9, stat.Empirical, sizes, nil)/z90, len(histories)), nil
}
