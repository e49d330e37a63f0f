package main

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// fitPlayers fits the weights for users' programs.
func fitPlayers(ctx context.Context, meter *progress.Meter) (string, error) {
	var histories []history
	err := eachPlayer(ctx, fittingSeed, meter, func(s series.Entry, name string) error {
		measured, err := realSearches(ctx, s, name, fittingBudget)
		if err != nil {
			return err
		}
		subject, err := s.State.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
		if err != nil {
			return err
		}
		h := history{forecast.Past{Sizes: forecast.Sizes{0: 0}}, estimate.ShapeOf(ctx, subject, search.Algorithm{}, len(measured))}
		for _, m := range measured {
			h.Sizes[m.Depth] = math.Log(m.Nodes)
		}
		if !forecast.ShareOf(h.Sizes, h.Whole).Unpruned() {
			h.Elsewhere, err = estimate.ShareBelow(ctx, s, estimate.Options{}, time.Now().Add(estimate.DefaultSpend(*playerBudget)))
			histories = append(histories, h)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return sharesFit{name: "Players", gap: 2.5}.on(histories)
}
