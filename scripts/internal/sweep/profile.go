package sweep

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/hotspot"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Profile profiles one built-in search for each game of a sweep, at its deepest
// measured depth. It keeps the profiles that dir already has.
func Profile(ctx context.Context, o *outlook.Outlook, dir string, meter *progress.Meter) error {
	for _, g := range catalog.Games {
		line, spec, ok := worthProfiling(o, g)
		if !ok {
			continue
		}
		prefix := chart.Slug(record.Label(line.Name)) + "-"
		if _, err := os.Stat(filepath.Join(dir, prefix+hotspot.CPUFile)); err == nil {
			continue
		}
		// In step with the limit, so that a quick study stays quick.
		spend := min(max(4*min(line.Run.Settings.Limit, time.Minute), 300*time.Millisecond), 10*time.Second)
		meter.Update("profiling "+record.Label(line.Name), spend)
		subject, _, err := spec.Open()
		if err != nil {
			return err
		}
		swept := line.Swept()
		capture, err := hotspot.Take(ctx, subject, swept[len(swept)-1].Depth, spend)
		if err != nil {
			return err
		}
		if summary, err := hotspot.Summarise(capture.CPU, line.Name); err != nil {
			meter.Say("warning: %v", err) // some sandboxes give a profiler no signals
		} else if err := capture.Save(dir, prefix, summary); err != nil {
			return err
		}
	}
	return nil
}

// worthProfiling prefers the game's usual board, and then the search with the most
// parts. Shards profile only the very best, so that they do not each add their own.
func worthProfiling(o *outlook.Outlook, g *catalog.Game) (best outlook.Line, spec catalog.Series, ok bool) {
	algos, highest := []string{"minimax", "mtdf", "alphabeta", "pvs"}, 0
	for _, line := range o.Lines() {
		s, err := specOf(line.Series)
		merit := 1 + slices.Index(algos, s.Method.Algo)
		if err != nil || s.Setup.Game != g.Name || len(line.Swept()) == 0 || merit == 0 {
			continue
		}
		if s.Setup.Size == g.Size.String() && s.Setup.Ply != catalog.Step {
			merit += len(algos)
		}
		if merit > highest && (line.Run.Settings.Shards <= 1 || merit == 2*len(algos)) {
			best, spec, highest = line, s, merit
		}
	}
	return best, spec, highest > 0
}
