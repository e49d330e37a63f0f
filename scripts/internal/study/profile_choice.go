package study

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// profile profiles one built-in search for each game of a sweep, and each class of a user's
// player, at the deepest measured depth. It keeps the profiles that its folder already has,
// but for those of an earlier edit, which it replaces.
func (s Study) profile(ctx context.Context, findings *cutoffs.Findings, meter *progress.Meter) error {
	dir := s.folder(profilesFolder)
	for _, line := range s.toProfile(findings) {
		edit := "edit=" + line.Program.Edit
		prefix := chart.Slug(results.Label(strings.Replace(line.Name, " "+edit, "", 1))) + "-"
		path := filepath.Join(dir, prefix+CPUFile)
		kept, _, err := LoadProfile(path)
		if err == nil && (line.Program.Edit == "" || slices.Contains(kept.Comments, edit)) {
			continue
		}
		outdated := err == nil && slices.ContainsFunc(kept.Comments, func(c string) bool { return strings.HasPrefix(c, "edit=") })
		capture, hot, err := s.capture(ctx, line, 1, meter)
		if capture.CPU != nil && (err != nil || hot.TooFew) { // a busy machine gives fewer samples, or none
			const mostTimes = 4 // a search of next to no work would stay short of samples however long it ran
			capture, hot, err = s.capture(ctx, line, min(2*hotspots.MinSamples/max(lo.FromPtr(hot).Samples, 1), mostTimes), meter)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			meter.Say("warning: no profile of %s: %v", results.Label(line.Name), err)
			if outdated { // the report would show it as that of this edit
				if err := os.Remove(path); err != nil {
					return err
				}
			}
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
func (s Study) capture(ctx context.Context, line cutoffs.Line, times int64, meter *progress.Meter) (c runner.Profile, hot *hotspots.Summary, err error) {
	entry, err := series.Recorded(line.Series, series.ProgramsOf(s.Entries))
	if err != nil {
		return c, nil, err
	}
	// In step with the limit, so that a quick study stays quick.
	spend := min(time.Duration(times)*max(4*min(s.Settings.Limit, time.Minute), 300*time.Millisecond), 10*time.Second)
	if !entry.Program.Traits().FromCatalog {
		spend /= 3 // it is sampled five times as often
	}
	meter.Update("profiling "+results.Label(line.Name), spend)
	swept := line.Swept()
	c, err = entry.Profile(ctx, swept[len(swept)-1].Depth, spend)
	if err == nil {
		hot, err = hotspots.Summarise(c.CPU, line.Name) // some sandboxes give a profiler no signals
	}
	return c, hot, err
}

// toProfile returns each search of a user's program on its main board, or one of ours for each game.
func (s Study) toProfile(findings *cutoffs.Findings) (chosen []cutoffs.Line) {
	for _, e := range s.mainEntries() {
		if line, swept := lineOf(e, findings); swept && e.Program.CanProfile() {
			chosen = append(chosen, line)
		}
	}
	for _, program := range series.ProgramsOf(s.Entries) {
		lines := slices.DeleteFunc(linesOf(program, findings), func(l cutoffs.Line) bool { return len(l.Swept()) == 0 || !l.Program.BuiltIn })
		for _, g := range catalog.Games() {
			if line, ok := s.worthProfiling(lines, g); ok {
				chosen = append(chosen, line)
			}
		}
	}
	return chosen
}

// worthProfiling prefers the game's usual board, and then the search with the most
// parts. Shards profile only the very best, so that they do not each add their own.
func (s Study) worthProfiling(lines []cutoffs.Line, g *catalog.Game) (best cutoffs.Line, ok bool) {
	const usual, deepens, prunes, least = 8, 4, 2, 1
	highest := 0
	for _, line := range lines {
		recorded, err := series.Recorded(line.Series, series.ProgramsOf(s.Entries))
		algorithm := line.Algorithm()
		if err != nil || recorded.Setup.Game != g.Name || algorithm.HoldsTree {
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
