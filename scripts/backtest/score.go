package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// farOff is the factor past which a count is called far off.
const farOff = 1.4

func scores(all []outcome) *document.Table {
	t := document.NewTable("search", "game", ">forecasts", ">median node error", fmt.Sprintf(">off by over %vx", farOff),
		">cutoff right", ">within a ply", ">median interval", ">interval holds", ">safe overruns", ">median time")
	row := func(algo, game string, keep func(outcome) bool) {
		some := slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !keep(o) })
		if len(some) == 0 {
			return
		}
		count := func(is func(outcome) bool) int { return len(some) - len(slices.DeleteFunc(slices.Clone(some), is)) }
		share := func(is func(outcome) bool) string { return percent(float64(count(is)) / float64(len(some))) }
		var errors, widths, seconds []float64
		for _, o := range some {
			errors, widths, seconds = append(errors, math.Abs(o.nodes-1)), append(widths, o.width), append(seconds, o.spent.Seconds())
		}
		t.Add(algo, game, strconv.Itoa(len(some)), percent(results.Median(errors)), strconv.Itoa(count(func(o outcome) bool { return max(o.nodes, 1/o.nodes) > farOff })),
			share(func(o outcome) bool { return o.pliesOff == 0 }), share(func(o outcome) bool { return o.pliesOff <= 1 }),
			fmt.Sprintf("%.2fx", results.Median(widths)), share(func(o outcome) bool { return o.held }), share(func(o outcome) bool { return o.overran }), human.Seconds(results.Median(seconds)))
	}
	for _, fitted := range []bool{true, false} {
		var games []string
		for _, g := range grounds {
			if g.fitted == fitted {
				games = append(games, g.game())
			}
		}
		for _, algo := range algorithms {
			for _, game := range games {
				row(algo, game, func(o outcome) bool { return o.algo == algo && o.game == game })
			}
		}
		row("all", map[bool]string{true: "fitted on", false: "not fitted on"}[fitted], func(o outcome) bool { return slices.Contains(games, o.game) })
	}
	return t
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
