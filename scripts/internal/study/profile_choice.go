package study

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/profiler"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// profile profiles one built-in search for each game of a sweep, and each class of a user's
// player, at the deepest measured depth. It keeps the profiles that its folder already has,
// but for those of an earlier edit, which it replaces.
func (s Study) profile(ctx context.Context, findings *cutoffs.Findings, meter *progress.Meter) error {
	lines := s.playersToProfile(findings)
	for _, g := range catalog.Games() {
		if line, ok := s.worthProfiling(findings, g); ok {
			lines = append(lines, line)
		}
	}
	dir := s.folder(profilesFolder)
	for _, line := range lines {
		edit := "edit=" + line.Program.Edit
		prefix := chart.Slug(results.Label(strings.Replace(line.Name, " "+edit, "", 1))) + "-"
		if kept, _, err := LoadProfile(filepath.Join(dir, prefix+CPUFile)); err == nil && (line.Program.Edit == "" || slices.Contains(kept.Comments, edit)) {
			continue
		}
		capture, hot, err := s.capture(ctx, line, 1, meter)
		if err == nil && hot.TooFew { // a busy machine gives fewer samples
			capture, hot, err = s.capture(ctx, line, 2*hotspots.MinSamples/hot.Samples, meter)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			meter.Say("warning: no profile of %s: %v", results.Label(line.Name), err)
		default:
			if line.Program.Edit != "" {
				capture.CPU.Comments = append(capture.CPU.Comments, edit)
			}
			if err := SaveProfiles(s.Writer, dir, prefix, capture, hot); err != nil {
				return err
			}
		}
	}
	return nil
}

// capture profiles a line for a multiple of the usual time.
func (s Study) capture(ctx context.Context, line cutoffs.Line, times int64, meter *progress.Meter) (c profiler.Capture, hot *hotspots.Summary, err error) {
	// In step with the limit, so that a quick study stays quick.
	spend, theirs := min(time.Duration(times)*max(4*min(s.Settings.Limit, time.Minute), 300*time.Millisecond), 10*time.Second), s.Theirs
	if line.Program.Command == "" {
		theirs = nil
	} else {
		spend /= 3 // a player is sampled five times as often
	}
	meter.Update("profiling "+results.Label(line.Name), spend)
	entry, err := plan.Recorded(line.Series, theirs)
	if err != nil {
		return c, nil, err
	}
	swept := line.Swept()
	depth := swept[len(swept)-1].Depth
	var subject catalog.Subject
	if theirs != nil {
		c, err = profiler.OfPlayer(ctx, theirs.AsPlayer, entry, depth, spend)
	} else if subject, _, err = entry.Open(); err == nil {
		c, err = profiler.Take(ctx, subject, entry.Set, depth, spend)
	}
	if err == nil {
		hot, err = hotspots.Summarise(c.CPU, line.Name) // some sandboxes give a profiler no signals
	}
	return c, hot, err
}

// playersToProfile returns each class of a player on the board where it was checked.
func (s Study) playersToProfile(findings *cutoffs.Findings) []cutoffs.Line {
	if s.Theirs == nil || s.Theirs.AsPlayer == nil {
		return nil
	}
	return slices.DeleteFunc(s.Own(findings), func(l cutoffs.Line) bool { return l.PlayCheck == nil || len(l.Swept()) == 0 })
}

// worthProfiling prefers the game's usual board, and then the search with the most
// parts. Shards profile only the very best, so that they do not each add their own.
func (s Study) worthProfiling(findings *cutoffs.Findings, g *catalog.Game) (best cutoffs.Line, ok bool) {
	const usual, deepens, prunes, least = 8, 4, 2, 1
	highest := 0
	for _, line := range findings.Lines() {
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
			best, highest = line, merit
		}
	}
	return best, highest > 0
}
