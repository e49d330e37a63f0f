package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/tail"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// fittingSeed is that of the positions and games on which weights are fitted. No result is reported on it.
const fittingSeed = 101

// fittingGrounds are the boards that the weights are fitted on, with how many games are played
// on each and for how long a move.
var fittingGrounds = []struct {
	boards []catalog.Spec
	games  int
	limit  time.Duration
}{
	{usualBoards, 30, 500 * time.Millisecond},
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
	}, 20, 200 * time.Millisecond},
}

// example is a survey, and the logarithm of the nodes that real games then had at one depth.
type example struct {
	survey *tail.Survey
	depth  int
	actual float64
}

func (e example) miss(w tail.Weights) float64 {
	return math.Log(e.survey.At(e.depth, w).OfGroups()) - e.actual
}

// fitGames fits the weights on counts, which a busy machine does not change.
func fitGames(ctx context.Context, meter *progress.Meter) (string, error) {
	examples := map[search.Visits][]example{}
	for _, ground := range fittingGrounds {
		series := withEachAlgorithm(ground.boards)
		for i, spec := range series {
			played, err := realGames(ctx, spec, fittingSeed, ground.games, ground.limit, func(doing string) { meter.Count(doing, i, len(series)) })
			if err != nil {
				return "", err
			}
			for _, budget := range []time.Duration{ground.limit / 5, ground.limit} {
				survey, err := wholegame.OfGames(ctx, spec, estimate.Options{Budget: budget, Spend: wholegame.DefaultSpend(budget), Seed: fittingSeed + uint64(budget)})
				if err != nil {
					return "", err
				}
				survey.States = nil
				examples[survey.Visits] = append(examples[survey.Visits], examplesOf(&survey.Survey, played, budget)...)
			}
		}
	}
	text := ""
	for _, kind := range []struct {
		name   string
		visits search.Visits
	}{{"WholeTree", search.WholeTree}, {"AlphaBetaTree", search.AlphaBetaTree}, {"OwnTree", search.OwnTree}} {
		w, err := fitWeights(examples[kind.visits])
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("search.%s: {Bias: %.2f, Noise: %.2f, Error: %.2f},\n", kind.name, w.Bias, w.Noise, w.Error)
	}
	return text, nil
}

// examplesOf takes the depths round the real cutoff at which no game was cut short.
func examplesOf(survey *tail.Survey, played gamesByDepth, budget time.Duration) (examples []example) {
	cutoff := played.cutoff(budget.Seconds(), 19)
	for depth := max(cutoff-1, 1); depth <= min(cutoff+1, len(played), survey.Deepest); depth++ {
		var sizes []float64
		for _, g := range played[depth-1] {
			sizes = append(sizes, math.Log(max(g.Nodes, 1)))
		}
		if slices.ContainsFunc(played[depth-1], func(g realGame) bool { return g.Stopped }) {
			continue
		}
		// The mean of the costliest tenth is a steadier stand-in for the 95th percentile.
		slices.Sort(sizes)
		examples = append(examples, example{survey, depth, stat.Mean(sizes[len(sizes)-len(sizes)/10:], nil)})
	}
	return examples
}

func fitWeights(examples []example) (tail.Weights, error) {
	weightsOf := func(x []float64) tail.Weights { return tail.Weights{Bias: x[0], Noise: math.Abs(x[1])} }
	meanSquare := func(x []float64) (sum float64) {
		for _, e := range examples {
			sum += math.Pow(e.miss(weightsOf(x)), 2) / float64(len(examples))
		}
		return sum
	}
	best, err := optimize.Minimize(optimize.Problem{Func: meanSquare}, []float64{0, 0.15}, &optimize.Settings{FuncEvaluations: 50}, &optimize.NelderMead{SimplexSize: 0.1})
	if err != nil {
		return tail.Weights{}, err
	}
	w := weightsOf(best.X)
	// Part of each miss is the chance of the real games, and part that of the cheap ones.
	const chance = 0.3
	w.Error = math.Sqrt(max(best.F-chance*chance, 0.01))
	return w, nil
}
