package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

// resume takes up what the file holds of each program, unless that was measured in a way
// that cannot be carried on. What it holds of any other program is left beside it.
func (s *sweeper) resume(ctx context.Context, set *results.Set) error {
	recorded, _ := set.Series(results.DepthKey) // none, if the run was cut off at its start
	var reopened []*track
	samples := 0
	all := series.ProgramsOf(s.Entries)
	for _, program := range all {
		settings, tracks := s.shardOf(program)
		if err := s.adoptEarlierRuns(set, program, &settings); err != nil {
			return err
		}
		writer, figures := set.Begin(settings, s.Remark), check.NewFigures(s.Settings.Limit)
		if len(tracks) == 0 { // an empty shard still says that it has run
			if err := s.out.add(writer, ""); err != nil {
				return err
			}
		}
		for _, t := range tracks {
			s.tracks, s.trackOf[t.Entry], t.writer = append(s.tracks, t), t, writer
			if len(all) > 1 {
				t.whose = " of " + human.Printable(cmp.Or(program.Name, program.Command()))
			}
			if s.CheckFigures && program.Traits().PrintsFigures && t.State != nil {
				t.figures = figures
			}
			earlier, err := s.continued(ctx, t, settings, recorded)
			if err != nil {
				return err
			}
			if earlier == nil {
				continue
			}
			if stop, why := s.stopToRetry(earlier); why != "" {
				s.meter.Say("%s: going on from depth %d, as %s", t.Label(), stop.Depth, why)
				earlier.Stop, earlier.LeftOut, reopened = nil, nil, append(reopened, t)
			}
			samples += t.recall(earlier)
		}
	}
	if samples > 0 {
		s.meter.Say("resuming %s, which holds %s", set.Source(), human.Plural(samples, "sample"))
	}
	for _, t := range reopened {
		if err := s.note(t, results.Note{Reopened: true}); err != nil {
			return err
		}
	}
	return nil
}

// shardOf returns the settings of a program's run, and its series in this shard. They are dealt out by
// sorted name, so that the order of the lists on the command line does not matter.
func (s *sweeper) shardOf(program *programs.Program) (settings results.Settings, tracks []*track) {
	entries := slices.DeleteFunc(slices.Clone(s.Entries), func(e series.Entry) bool { return e.Program != program })
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	digest := sha256.Sum256([]byte(strings.Join(names, "\n")))
	settings = program.Identify(s.Settings)
	settings.Plan = hex.EncodeToString(digest[:6])
	for _, entry := range entries {
		if settings.Shards == 0 || slices.Index(names, entry.Name)%settings.Shards == settings.Shard-1 {
			tracks = append(tracks, newTrack(&entry, settings.Memory))
		}
	}
	return settings, tracks
}

// adoptEarlierRuns refuses runs that cannot be carried on. Where they were of this program but
// did not note its name and edit, it drops those from the settings too.
func (s *sweeper) adoptEarlierRuns(set *results.Set, program *programs.Program, settings *results.Settings) error {
	var latest *results.Run
	edited := false
	for _, earlier := range set.Runs {
		if here := machine.This(); earlier.Machine != here {
			return fmt.Errorf("cannot resume %s: it was measured on another CPU, %s, and this is %s; write to another file",
				set.Source(), earlier.Machine, here)
		}
		if !earlier.IsSweep() || earlier.Settings.Exec != settings.Exec {
			continue
		}
		if earlier.Settings.Edit == "" && settings.Exec != "" && !program.Files().ChangedSince(earlier.Started) {
			settings.Program, settings.Edit = "", "" // the first release noted neither
		}
		if earlier.Settings.Edit == settings.Edit && earlier.Settings.Program == settings.Program {
			latest = &earlier
		} else if earlier.Settings.Program == "" || earlier.Settings.Program == settings.Program {
			edited = true
		}
	}
	if latest == nil {
		if edited {
			s.meter.Say("%s has changed since it was measured in %s, so it starts afresh, as edit=%s", settings.Program, set.Source(), settings.Edit)
		}
		return nil
	}
	if why := obstacle(latest.Settings, *settings); why != "" {
		return fmt.Errorf("cannot resume %s: %s; repeat that, or write to another file", set.Source(), why)
	}
	return nil
}

// continued returns the recorded series that a track carries on, or nil.
func (s *sweeper) continued(ctx context.Context, t *track, settings results.Settings, recorded []*results.Series) (*results.Series, error) {
	changed := ""
	for _, r := range slices.Backward(recorded) {
		if r.RecordedName() != t.Name || r.Program.Command != settings.Exec || r.Program.Edit != settings.Edit || r.Program.Name != settings.Program {
			continue
		}
		if same, err := isSameSearch(ctx, *t.Entry, r, settings.Limit); same || err != nil {
			return r, err
		}
		changed = r.Program.Commit
	}
	if changed != "" {
		s.meter.Say("%s: it visits other nodes than it did in plybench %s, so it starts afresh", t.Label(), changed)
	}
	return nil, nil
}

// isSameSearch reports whether this build of one of our searches visits what that of a recorded series did. Unless
// the same build recorded all of it, that is put to the test at a quick depth. A user's program is known by its files.
func isSameSearch(ctx context.Context, entry series.Entry, recorded *results.Series, limit time.Duration) (bool, error) {
	const quick = 0.1 // seconds
	var tested results.Point
	ownSamples := true
	for _, p := range slices.Concat(recorded.Points, recorded.SetPoints) {
		ownSamples = ownSamples && slices.Contains(p.Commits, machine.Build())
		if tested.Benchmark == nil || results.Median(p.Seconds()) < quick {
			tested = p
		}
	}
	if !entry.Program.Traits().FromCatalog || ownSamples || tested.Median(bench.UnitNodes) == 0 {
		return true, nil
	}
	d, nodes := &series.Deepening{Entry: &entry}, tested.Median(bench.UnitNodes)
	if entry.Set != nil && tested.OverSet {
		counts := tested.Readings(bench.UnitNodes)
		sample := counts[min(len(counts), results.PositionsCompared)-1]
		d.Position, nodes = min(max(sample.Position, 1), len(entry.Set.Lines)), sample.Value
	}
	o, err := series.Policy{Isolate: true}.Search(ctx, d, tested.Depth, limit)
	return o.Sampled() && o.Nodes() == nodes, err
}

// stopToRetry returns a stop of a series or of one of its positions that need not hold any longer, and why.
func (s *sweeper) stopToRetry(r *results.Series) (stop results.Stop, why string) {
	stops := r.LeftOut
	if r.Stop != nil {
		stops = append([]results.Stop{*r.Stop}, stops...)
	}
	for i := 0; i < len(stops) && why == "" && r.Run != nil; i++ {
		stop, why = stops[i], reasonToRetry(stops[i], r.Run.Settings, s.Settings)
	}
	return stop, why
}

func reasonToRetry(stop results.Stop, was, now results.Settings) string {
	switch reason := stop.Reason; {
	case stop.Depth >= search.MaxDepth:
	case reason == results.Reached && (now.To == 0 || now.To > stop.Depth):
		return "it is no longer the last"
	case reason == results.Failed:
		return "it failed there"
	case reason == results.OutOfMemory && clearlyMore(now.Memory, was.Memory):
		return "there is more memory"
	case (reason == results.OutOfTime || reason == results.Skipped) && now.Limit > was.Limit:
		return "the limit is higher"
	case reason == results.Skipped && now.NoSkip:
		return "no depth is to be skipped"
	}
	return ""
}

// clearlyMore allows for a share of the machine's memory, whose total varies a little from boot to boot.
func clearlyMore(bytes, than int64) bool { return bytes > than+than/100 }

// obstacle names the first setting that keeps a run from being carried on. Limits may be raised.
func obstacle(was, now results.Settings) string {
	shard := func(s results.Settings) string { return fmt.Sprintf("%d/%d", max(s.Shard, 1), max(s.Shards, 1)) }
	memory := func(s results.Settings) string { return strings.ReplaceAll(human.Bytes(float64(s.Memory)), " ", "") }
	for _, setting := range []struct {
		flag     string
		was, now any
		harmless bool
	}{
		{"from", was.From, now.From, false}, {"step", was.Step, now.Step, false}, {"count", was.Count, now.Count, false},
		{"limit", was.Limit, now.Limit, now.Limit > was.Limit},
		{"memory", memory(was), memory(now), !clearlyMore(was.Memory, now.Memory)},
		{"no-skip", was.NoSkip, now.NoSkip, now.NoSkip},
		{"to", was.To, now.To, now.To == 0 || was.To > 0 && now.To > was.To},
		{"shard", shard(was), shard(now), false},
	} {
		if setting.was != setting.now && !setting.harmless {
			return fmt.Sprintf("it was run with other settings, --%s=%v and not %v", setting.flag, setting.was, setting.now)
		}
	}
	if was.Plan != now.Plan {
		return "it was run with other settings, for another set of games, sizes, positions or algorithms"
	}
	return ""
}
