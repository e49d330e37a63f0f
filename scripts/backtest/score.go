package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
)

// outcome is how one forecast fared.
type outcome struct {
	entry            series.Entry
	forecast, actual int
	// held says that the game cutoff held in real games, or that the interval of one position held its time.
	held bool
	// nodes is those that were forecast over the real ones, or 0 for games.
	nodes float64
}

// scores has a row for each search in each game, for each search, and for all. held is the heading for [outcome.held].
func scores(all []outcome, held string) *document.Table {
	t := document.NewTable("search", "game", ">cases", ">"+held, ">exactly right", ">within a ply", ">median node error", "forecast (real)")
	row := func(algo, game string, some []outcome) {
		share := func(is func(outcome) bool) string { return percent(float64(lo.CountBy(some, is)) / float64(len(some))) }
		var nodeError, cases string
		if some[0].nodes > 0 {
			nodeError = percent(results.Median(lo.Map(some, func(o outcome, _ int) float64 { return math.Abs(o.nodes - 1) })))
		}
		if game != "" {
			cases = strings.Join(lo.Map(some, func(o outcome, _ int) string { return fmt.Sprintf("%d (%d)", o.forecast, o.actual) }), " ")
		}
		t.Add(algo, game, strconv.Itoa(len(some)), share(func(o outcome) bool { return o.held }), share(func(o outcome) bool { return o.forecast == o.actual }),
			share(func(o outcome) bool { return max(o.forecast-o.actual, o.actual-o.forecast) <= 1 }), nodeError, cases)
	}
	for _, ofSearch := range lo.PartitionBy(all, func(o outcome) string { return o.entry.Method.Algo }) {
		ofGames := lo.PartitionBy(ofSearch, func(o outcome) string { return o.entry.Setup.Game })
		for _, some := range ofGames {
			row(some[0].entry.Method.Algo, some[0].entry.Setup.Game, some)
		}
		if len(ofGames) > 1 {
			row(ofSearch[0].entry.Method.Algo, "", ofSearch)
		}
	}
	if len(all) > 0 {
		row("all", "", all)
	}
	return t
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
