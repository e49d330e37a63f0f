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
	"github.com/plybench/plybench/scripts/internal/analyse/tail"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// fittingGrounds are the boards that the weights are fitted on, with the seed and the number of
// the games on each, and the time for a move. No result is reported on those seeds.
var fittingGrounds = []struct {
	boards []catalog.Spec
	seed   uint64
	games  int
	limit  time.Duration
}{
	{usualBoards[:2], 1, 20, 2 * time.Second},
	{usualBoards, 101, 30, 500 * time.Millisecond},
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
	}, 101, 20, 200 * time.Millisecond},
}

// example is a survey, and the logarithm of the nodes that real games then had at one depth.
type example struct {
	survey *tail.Survey
	depth  int
	actual float64
	game   string
}

func (e example) miss(w tail.Weights) float64 {
	return math.Log(e.survey.At(e.depth, w).OfGroups()) - e.actual
}

// fitGames fits the weights on counts, which a busy machine does not change.
func fitGames(ctx context.Context, meter *progress.Meter) (string, error) {
	examples := map[tail.Kind][]example{}
	for _, ground := range fittingGrounds {
		series := withEachAlgorithm(ground.boards)
		for i, spec := range series {
			played, err := realGames(ctx, spec, ground.seed, ground.games, ground.limit, func(doing string) { meter.Count(doing, i, len(series)) })
			if err != nil {
				return "", err
			}
			for _, budget := range []time.Duration{ground.limit / 16, ground.limit / 4, ground.limit} {
				survey, err := wholegame.OfGames(ctx, spec, estimate.Options{Budget: budget, Spend: wholegame.DefaultSpend(budget), Seed: ground.seed + uint64(budget)})
				if err != nil {
					return "", err
				}
				survey.States = nil
				examples[survey.Kind()] = append(examples[survey.Kind()], examplesOf(spec.Setup.Game, &survey.Survey, played, budget)...)
			}
		}
	}
	text := ""
	for _, kind := range slices.Sorted(maps.Keys(examples)) {
		w, err := fitWeights(examples[kind])
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("%s: {Bias: %.2f, Noise: %.2f, Damping: %.2f, Fading: %.2f, Error: %.2f},\n", kind, w.Bias, w.Noise, w.Damping, w.Fading, w.Error)
		text += missesByGame(examples[kind], w)
	}
	return text, nil
}

// missesByGame shows whether the weights suit one game at the cost of another.
func missesByGame(examples []example, w tail.Weights) (text string) {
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

// examplesOf takes the depths that cost about the budget, unless their games were cut short.
func examplesOf(game string, survey *tail.Survey, played gamesByDepth, budget time.Duration) (examples []example) {
	const near = 4
	for depth := 1; depth <= min(len(played), survey.Deepest); depth++ {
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
		if stopped <= 1 && math.Abs(size+math.Log(survey.Pace[depth%2]/budget.Seconds())) < math.Log(near) {
			examples = append(examples, example{survey, depth, size, game})
		}
	}
	return examples
}

func fitWeights(examples []example) (tail.Weights, error) {
	weightsOf := func(x []float64) tail.Weights {
		const most = 0.3 // past which the two only cancel each other
		return tail.Weights{Bias: x[0], Noise: math.Abs(x[1]), Damping: min(max(x[2], -most), most), Fading: min(math.Abs(x[3]), most)}
	}
	// Not squares, as twenty real games now and then have a freak among them.
	meanMiss := func(x []float64) (sum float64) {
		for _, e := range examples {
			sum += math.Abs(e.miss(weightsOf(x))) / float64(len(examples))
		}
		return sum
	}
	best, err := optimize.Minimize(optimize.Problem{Func: meanMiss}, []float64{0, 0.1, 0, 0.1}, &optimize.Settings{FuncEvaluations: 120}, &optimize.NelderMead{SimplexSize: 0.1})
	if err != nil {
		return tail.Weights{}, err
	}
	w := weightsOf(best.X)
	// Part of each miss is the chance of the real games, and part that of the cheap ones. Times add noise to counts.
	const chance, timing = 0.3, 0.2
	w.Error = math.Sqrt(max(math.Pi/2*best.F*best.F-chance*chance, 0.01) + timing*timing) // for a normal variable
	return w, nil
}
