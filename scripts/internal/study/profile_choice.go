package study

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/profiler"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// profile profiles one built-in search for each game of a sweep, at its deepest
// measured depth. It keeps the profiles that its folder already has.
func (s Study) profile(ctx context.Context, o *cutoffs.Findings, meter *progress.Meter) error {
	dir := s.folder(profilesFolder)
	for _, g := range catalog.Games() {
		line, spec, ok := s.worthProfiling(o, g)
		if !ok {
			continue
		}
		prefix := chart.Slug(results.Label(line.Name)) + "-"
		if _, err := os.Stat(filepath.Join(dir, prefix+CPUFile)); err == nil {
			continue
		}
		// In step with the limit, so that a quick study stays quick.
		spend := min(max(4*min(s.Settings.Limit, time.Minute), 300*time.Millisecond), 10*time.Second)
		meter.Update("profiling "+results.Label(line.Name), spend)
		subject, _, err := spec.Open()
		if err != nil {
			return err
		}
		var set *positions.Set
		if line.Positions != nil {
			set = positions.Of(spec.Setup, line.Positions)
		}
		swept := line.Swept()
		capture, err := profiler.Take(ctx, subject, set, swept[len(swept)-1].Depth, spend)
		if err != nil {
			return err
		}
		if hot, err := hotspots.Summarise(capture.CPU, line.Name); err != nil {
			meter.Say("warning: %v", err) // some sandboxes give a profiler no signals
		} else if err := SaveProfiles(dir, prefix, capture, hot); err != nil {
			return err
		}
	}
	return nil
}

// worthProfiling prefers the game's usual board, and then the search with the most
// parts. Shards profile only the very best, so that they do not each add their own.
func (s Study) worthProfiling(o *cutoffs.Findings, g *catalog.Game) (best cutoffs.Line, spec catalog.Spec, ok bool) {
	const usual, deepens, prunes, least = 8, 4, 2, 1
	highest := 0
	for _, line := range o.Lines() {
		recorded, err := plan.Recorded(line.Series, nil)
		algorithm := line.Algorithm()
		if err != nil || recorded.Setup.Game != g.Name || len(line.Swept()) == 0 || algorithm.HoldsTree {
			continue
		}
		merit := least
		for worth, has := range map[int]bool{usual: recorded.Setup.Usual(), deepens: algorithm.Deepens, prunes: algorithm.Visits != search.WholeTree} {
			if has {
				merit += worth
			}
		}
		if merit > highest && (s.Settings.Shards <= 1 || merit == usual+deepens+prunes+least) {
			best, spec, highest = line, recorded.Spec, merit
		}
	}
	return best, spec, highest > 0
}
