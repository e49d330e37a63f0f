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

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// fittingGrounds are the boards that the weights are fitted on, with the seed and the number of
// the games on each, and the time for a move. No result is reported on those seeds.
var fittingGrounds = []struct {
	boards []catalog.Spec
	seed   uint64
	games  int
	limit  time.Duration
	// weight is more for the boards that most people ask about.
	weight float64
}{
	{usualBoards[:2], 1, 20, 2 * time.Second, 2},
	{usualBoards, 2, 20, 2 * time.Second, 2},
	{usualBoards, 101, 30, 500 * time.Millisecond, 2},
	{[]catalog.Spec{
		{Setup: catalog.Setup{Game: "konane", Size: "6x6"}},
		{Setup: catalog.Setup{Game: "konane", Size: "10x10"}},
		{Setup: catalog.Setup{Game: "konane", Size: "8x8"}, Method: catalog.Method{Eval: "movable"}},
		{Setup: catalog.Setup{Game: "fanorona", Size: "7x5"}},
		{Setup: catalog.Setup{Game: "fanorona", Size: "5x5"}},
		{Setup: catalog.Setup{Game: "fanorona", Size: "9x5", Switches: map[string]string{"ply": "step"}}},
		{Setup: catalog.Setup{Game: "fanorona", Size: "9x5"}, Method: catalog.Method{Eval: "center"}},
		{Setup: catalog.Setup{Game: "connect4", Size: "6x5"}},
		{Setup: catalog.Setup{Game: "connect4", Size: "8x7"}},
	}, 101, 20, 200 * time.Millisecond, 1},
}

// example is a survey, and the logarithm of the nodes that real games then had at one depth.
type example struct {
	survey *forecast.Survey
	depth  int
	actual float64
	game   string
	weight float64
}

func (e example) miss(w forecast.TailWeights) float64 {
	return math.Log(e.survey.At(e.depth, w).OfGroups()) - e.actual
}

// fitGames fits the weights on counts, which a busy machine does not change.
func fitGames(ctx context.Context, meter *progress.Meter) (string, error) {
	examples := map[forecast.SearchKind][]example{}
	for _, ground := range fittingGrounds {
		series := withEachAlgorithm(ground.boards)
		for i, spec := range series {
			entry, err := entryOf(spec)
			if err != nil {
				return "", err
			}
			played, err := realGames(ctx, spec, ground.seed, ground.games, ground.limit, func(doing string) { meter.Count(doing, i, len(series)) })
			if err != nil {
				return "", err
			}
			for _, budget := range []time.Duration{ground.limit / 16, ground.limit / 4, ground.limit} {
				survey, err := estimate.SurveyGames(ctx, entry, estimate.Options{Budget: budget, Spend: estimate.DefaultSurveySpend(budget), Seed: ground.seed + uint64(budget)})
				if err != nil {
					return "", err
				}
				survey.States = nil
				like := example{survey: &survey.Survey, game: spec.Setup.Game, weight: ground.weight}
				examples[survey.Kind()] = append(examples[survey.Kind()], like.atDepthsNear(budget, played)...)
			}
		}
	}
	text := ""
	for _, kind := range slices.Sorted(maps.Keys(examples)) {
		w, err := fitWeights(examples[kind])
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("%s: {Bias: %.2f, Noise: %.2f, Pooled: %.2f, Damping: %.2f, Fading: %.2f, Error: %.2f},\n", kind, w.Bias, w.Noise, w.Pooled, w.Damping, w.Fading, w.Error)
		text += missesByGame(examples[kind], w)
	}
	return text, nil
}

// missesByGame shows whether the weights suit one game at the cost of another.
func missesByGame(examples []example, w forecast.TailWeights) (text string) {
	for _, board := range usualBoards {
		var misses []float64
		for _, e := range examples {
			if e.game == board.Setup.Game {
				misses = append(misses, e.miss(w))
			}
		}
		if len(misses) == 0 {
			continue
		}
		mean, deviation := stat.MeanStdDev(misses, nil)
		text += fmt.Sprintf("\t// %s: %d logarithms are out by %+.2f, give or take %.2f\n", board.Setup.Game, len(misses), mean, deviation)
	}
	return text
}

// atDepthsNear takes the depths that cost about the budget, unless their games were cut short.
func (e example) atDepthsNear(budget time.Duration, played gamesByDepth) (examples []example) {
	const near = 4
	for depth := 1; depth <= min(len(played), e.survey.Deepest); depth++ {
		var sizes []float64
		stopped := 0
		for _, g := range played[depth-1] {
			sizes = append(sizes, math.Log(max(g.Nodes, 1)))
			if g.Stopped {
				stopped++
			}
		}
		// The mean of the costliest tenth is a steadier stand-in for the 95th percentile.
		slices.Sort(sizes)
		size := stat.Mean(sizes[len(sizes)-max(len(sizes)/10, 1):], nil)
		if stopped <= 1 && math.Abs(size+math.Log(e.survey.Pace[depth%2]/budget.Seconds())) < math.Log(near) {
			e.depth, e.actual = depth, size
			examples = append(examples, e)
		}
	}
	return examples
}

func fitWeights(examples []example) (forecast.TailWeights, error) {
	weightsOf := func(x []float64) forecast.TailWeights {
		// Past these limits the weights only cancel each other, which they would not do at other budgets.
		within := func(x, least, most float64) float64 { return min(max(x, least), most) }
		return forecast.TailWeights{Bias: within(x[0], -0.2, 0.3), Noise: math.Abs(x[1]), Pooled: within(x[2], 0, 1), Damping: within(x[3], -0.3, 0.3), Fading: within(x[4], 0, 0.3)}
	}
	// Not squares, as twenty real games now and then have a freak among them.
	meanMiss := func(x []float64) float64 {
		var misses, weights []float64
		for _, e := range examples {
			misses, weights = append(misses, math.Abs(e.miss(weightsOf(x)))), append(weights, e.weight)
		}
		return stat.Mean(misses, weights)
	}
	best, err := optimize.Minimize(optimize.Problem{Func: meanMiss}, []float64{0, 0.2, 0.3, 0, 0.05}, &optimize.Settings{FuncEvaluations: 200}, &optimize.NelderMead{SimplexSize: 0.2})
	if err != nil {
		return forecast.TailWeights{}, err
	}
	w := weightsOf(best.X)
	// Part of each miss is the chance of the real games, and part that of the cheap ones. Times add noise to counts.
	const chance, timing = 0.3, 0.2
	w.Error = math.Sqrt(max(math.Pi/2*best.F*best.F-chance*chance, 0.01) + timing*timing) // for a normal variable
	return w, nil
}
