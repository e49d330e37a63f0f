package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// outcome is how one forecast fared at the true cutoff.
type outcome struct {
	game, algo string
	// nodeError is infinite, like pliesOff, where there was no forecast.
	nodeError, pliesOff float64
	held, overran       bool
	spent               time.Duration
}

func judge(t truth, f forecast.Forecast, spent time.Duration) outcome {
	o := outcome{game: t.Series.Setup.Game, algo: t.Series.Method.Algo, nodeError: math.Inf(1), pliesOff: math.Inf(1), spent: spent}
	if f.Problem != "" {
		return o
	}
	actual := t.cutoff()
	// Past a complete depth every cutoff does the same work, so it is as right as any.
	o.pliesOff, o.overran = math.Abs(float64(f.Cutoff-actual.Depth)), f.SafeCutoff > actual.Depth && !actual.Complete
	if actual.Complete && f.Cutoff > actual.Depth {
		o.pliesOff = 0
	}
	if d, ok := f.At(actual.Depth); ok {
		o.nodeError = math.Abs(d.Nodes/float64(actual.Nodes) - 1)
		o.held = d.Low <= actual.Seconds() && actual.Seconds() <= d.High
	}
	return o
}

func scores(all []outcome) *table.Table {
	t := table.New("search", "game", ">forecasts", ">median node error", ">cutoff right", ">within a ply", ">interval holds", ">safe overruns", ">median time")
	row := func(algo, game string) {
		some := slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return algo != "all" && (o.algo != algo || o.game != game) })
		if len(some) == 0 {
			return
		}
		share := func(is func(outcome) bool) string {
			return percent(1 - float64(len(slices.DeleteFunc(slices.Clone(some), is)))/float64(len(some)))
		}
		var errors, seconds []float64
		for _, o := range some {
			errors, seconds = append(errors, o.nodeError), append(seconds, o.spent.Seconds())
		}
		t.Add(algo, game, strconv.Itoa(len(some)), percent(results.Median(errors)),
			share(func(o outcome) bool { return o.pliesOff == 0 }), share(func(o outcome) bool { return o.pliesOff <= 1 }),
			share(func(o outcome) bool { return o.held }), share(func(o outcome) bool { return o.overran }), units.Seconds(results.Median(seconds)))
	}
	for _, algo := range algorithms {
		for _, g := range grounds {
			row(algo, g.boards[0].Game)
		}
	}
	row("all", "both")
	return t
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
