package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	positionCount = flag.Int("positions", 32, "positions of each game")
	budget        = flag.Duration("budget", 30*time.Second, "the time for a move from them")
)

// ourPositions returns each of our searches from each position of the games.
func ourPositions(ctx context.Context) (all []series.Entry, err error) {
	for _, g := range grounds {
		states, err := g.positions(ctx, *positionCount, *seed)
		if err != nil {
			return nil, err
		}
		for _, state := range states {
			all = append(all, withEachAlgorithm(state)...)
		}
	}
	return all, nil
}

func testPositions(ctx context.Context, entries []series.Entry, meter *progress.Meter) (string, error) {
	var all []outcome
	for i, entry := range entries {
		meter.Count("searches", i, len(entries))
		t, err := truthOf(ctx, entry, *budget)
		if err != nil {
			return "", err
		}
		line, err := forecastOf(ctx, entry, *budget, meter)
		if err != nil {
			return "", err
		}
		if d, _ := line.Forecast.At(t.cutoff(*budget)); !d.Measured { // or else there was nothing to forecast
			all = append(all, judge(entry, t, line.Forecast))
		}
	}
	return fmt.Sprintf("One-position cutoffs at a budget of %v\n%s", *budget, scores(all, "interval holds")), nil
}

// judge holds a forecast to the real cost of the true cutoff.
func judge(entry series.Entry, t truth, f forecast.Forecast) outcome {
	o := outcome{entry: entry, forecast: f.Cutoff, actual: t.cutoff(*budget), nodes: math.Inf(1)}
	// A forecast that is two plies short has no figure for the true cutoff, and is judged by its last.
	depth := min(o.actual, f.Cutoff+1)
	if t[o.actual-1].Complete && (f.Cutoff > o.actual || f.Complete) { // any deeper cutoff does the same work, so is as right
		o.forecast = o.actual
	}
	if d, ok := f.At(depth); ok {
		actual := t[depth-1]
		o.nodes, o.held = d.Nodes/actual.Nodes, d.Low <= actual.Seconds && actual.Seconds <= d.High
	}
	return o
}
