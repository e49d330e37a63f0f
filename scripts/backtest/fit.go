package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// miss is the logarithm of a real size over its forecast, and the spread that the forecast claimed.
type miss struct{ by, spread float64 }

// likeliest returns the values of some of the weights under which the misses are likeliest, as normal errors.
func likeliest(chosen func(*forecast.Weights) []*float64, misses func(forecast.Weights) []miss) (string, error) {
	with := func(x []float64) forecast.Weights {
		w := forecast.Fitted
		for i, weight := range chosen(&w) {
			*weight = x[i]
		}
		return w
	}
	start := lo.FromSlicePtr(chosen(new(forecast.Fitted)))
	found, err := optimize.Minimize(optimize.Problem{Func: func(x []float64) (surprise float64) {
		for _, m := range misses(with(x)) {
			surprise += math.Log(math.Abs(m.spread)) + m.by*m.by/(2*m.spread*m.spread)
		}
		return surprise
	}}, start, &optimize.Settings{FuncEvaluations: 600}, &optimize.NelderMead{})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%+v", with(lo.Map(found.X, func(x float64, _ int) float64 { return math.Round(100*x) / 100 }))), nil
}

// fitCurve predicts the deepest depths of searches that prune from those that a probe would have had time for.
func fitCurve(ctx context.Context, entries []series.Entry, meter *progress.Meter) (string, error) {
	var each []func(forecast.Weights) miss
	for i, entry := range entries {
		meter.Count("searches", i, len(entries))
		t, err := truthOf(ctx, entry, *budget)
		if err != nil {
			return "", err
		}
		algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo) // the entry has been opened
		known, tree := forecast.Sizes{}, forecast.SteadyTree(ctx, entry.State)
		for depth := 1; depth <= t.cutoff(*budget/50); depth++ {
			known[depth] = math.Log(t[depth-1].Nodes)
		}
		for depth := max(len(known)+1, len(t)-1); depth <= len(t) && len(known) > 2; depth++ {
			each = append(each, func(w forecast.Weights) miss {
				size, spread := w.CurveOf(known, tree, algorithm.Deepens).At(depth)
				return miss{math.Log(t[depth-1].Nodes) - size, spread}
			})
		}
	}
	chosen := func(w *forecast.Weights) []*float64 {
		return []*float64{&w.Own, &w.TableOwn, &w.Usual, &w.Steady, &w.Spread}
	}
	return likeliest(chosen, func(w forecast.Weights) []miss {
		return lo.Map(each, func(of func(forecast.Weights) miss, _ int) miss { return of(w) })
	})
}

// fitGames holds surveys of several lengths to the real games at the depths near each budget.
func fitGames(ctx context.Context, entries []series.Entry, meter *progress.Meter) (string, error) {
	var each []func(forecast.Weights) []miss
	for i, entry := range entries {
		played, err := realGames(ctx, entry, *gameLimit, meter)
		if err != nil {
			return "", err
		}
		for _, spend := range []time.Duration{*gameLimit / 4, *gameLimit / 2, *gameLimit, 2 * *gameLimit} {
			meter.Count("surveys", i, len(entries))
			survey, _, err := estimate.SurveyGames(ctx, entry, estimate.Options{Budget: *gameLimit, Spend: spend, Seed: *seed + uint64(spend)})
			if err != nil {
				return "", err
			}
			each = append(each, func(w forecast.Weights) []miss { return missesOf(w.Costs(survey, 100*gameLimit.Seconds()), played) })
		}
	}
	chosen := func(w *forecast.Weights) []*float64 {
		return []*float64{&w.Missed, &w.Repetition, &w.Tableless, &w.Fades, &w.GameSpread, &w.Unseen}
	}
	return likeliest(chosen, func(w forecast.Weights) []miss {
		return lo.FlatMap(each, func(of func(forecast.Weights) []miss, _ int) []miss { return of(w) })
	})
}

// missesOf takes the two deepest depths at which 19 real games in 20 were played to their end.
func missesOf(costs *results.GameCosts, played gamesByDepth) (all []miss) {
	last := min(played.cutoff(math.MaxFloat64), len(costs.Depths))
	for depth := max(last-1, 1); depth <= last; depth++ {
		nodes := lo.Map(played[depth-1], func(g realGame, _ int) float64 { return g.Nodes })
		slices.Sort(nodes)
		cost := costs.Depths[depth-1]
		all = append(all, miss{math.Log(nodes[results.NineteenInTwenty(len(nodes))-1] / cost.Nodes), math.Hypot(cost.Spread, luckOf(nodes))})
	}
	return all
}

// luckOf returns how far the nodes that 19 in 20 of some sorted games kept within could be from those of endless games,
// as the standard error of their logarithm. That much of a miss is no fault of the forecast's.
func luckOf(nodes []float64) float64 {
	// It is the bootstrap, worked out exactly: the chance that each game is the one at that rank in a sample of them.
	n, rank := float64(len(nodes)), float64(results.NineteenInTwenty(len(nodes)))
	order := distuv.Beta{Alpha: rank, Beta: n - rank + 1}
	chances := lo.Times(len(nodes), func(i int) float64 { return order.CDF(float64(i+1)/n) - order.CDF(float64(i)/n) })
	return stat.PopStdDev(lo.Map(nodes, func(x float64, _ int) float64 { return math.Log(x) }), chances)
}
