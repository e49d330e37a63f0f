package sweep

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// chooseShard keeps the series of this shard. They are dealt out by sorted name, so that
// the order of the lists on the command line does not matter.
func (s *sweeper) chooseShard() {
	var names []string
	for _, entry := range s.Entries {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	digest := sha256.Sum256([]byte(strings.Join(names, "\n")))
	s.Settings.Plan = hex.EncodeToString(digest[:6])
	for _, entry := range s.Entries {
		if s.Settings.Shards == 0 || slices.Index(names, entry.Name)%s.Settings.Shards == s.Settings.Shard-1 {
			s.tracks = append(s.tracks, newTrack(entry, s.Settings.Memory))
		}
	}
	for _, one := range s.tracks {
		if one.Set != nil {
			s.sets = append(s.sets, newSetTrack(one))
		}
	}
}

// resume takes up what the file holds of this program, unless that was measured in a way
// that cannot be carried on. What it holds of any other program is left beside it.
func (s *sweeper) resume(ctx context.Context, set *results.Set) error {
	for _, warning := range set.Warnings {
		s.meter.Say("warning: %s", warning)
	}
	if err := s.adoptEarlierRuns(set); err != nil {
		return err
	}
	s.writer = set.Begin(s.Settings, s.Remark)
	recorded, _ := set.Series(results.DepthKey) // none, if the run was cut off at its start
	samples := 0
	var reopened []results.Note
	for i, one := range s.tracks {
		earlier, err := s.continued(ctx, one, recorded)
		if err != nil {
			return err
		}
		if earlier == nil {
			continue
		}
		if stop, why := s.stopToRetry(earlier); why != "" {
			s.meter.Say("%s: going on from depth %d, as %s", one.Label(), stop.Depth, why)
			earlier.Stop, earlier.LeftOut = nil, nil
			reopened = append(reopened, results.Note{Series: one.Name, Reopened: true})
		}
		recalled := one.recall(earlier)
		if one.Set != nil {
			recalled = s.sets[i].recall(earlier)
		}
		samples += recalled
	}
	if samples > 0 {
		s.meter.Say("resuming %s, which holds %s", set.Source(), prose.Plural(samples, "sample"))
	}
	if len(reopened) == 0 {
		return nil
	}
	return s.write(results.Lines(reopened...))
}

// adoptEarlierRuns refuses runs that cannot be carried on. Where they were of this program but
// did not note its name and edit, it drops those from the settings too.
func (s *sweeper) adoptEarlierRuns(set *results.Set) error {
	var latest *results.Run
	edited := false
	for _, earlier := range set.Runs {
		if here := machine.This(); earlier.Machine != here {
			return fmt.Errorf("cannot resume %s: it was measured on another CPU, %s, and this is %s; write to another file",
				set.Source(), earlier.Machine, here)
		}
		if !earlier.IsSweep() || earlier.Settings.Exec != s.Settings.Exec {
			continue
		}
		if earlier.Settings.Edit == "" && s.Settings.Exec != "" && !s.Files.ChangedSince(earlier.Started) {
			s.Settings.Program, s.Settings.Edit = "", "" // the first release noted neither
		}
		if earlier.Settings.Edit == s.Settings.Edit && earlier.Settings.Program == s.Settings.Program {
			latest = &earlier
		} else if earlier.Settings.Program == "" || earlier.Settings.Program == s.Settings.Program {
			edited = true
		}
	}
	if latest == nil {
		if edited {
			s.meter.Say("%s has changed since it was measured in %s, so it starts afresh, as edit=%s", s.Settings.Program, set.Source(), s.Settings.Edit)
		}
		return nil
	}
	if why := obstacle(latest.Settings, s.Settings); why != "" {
		return fmt.Errorf("cannot resume %s: %s; repeat that, or write to another file", set.Source(), why)
	}
	return nil
}

// continued returns the recorded series that a track carries on, or nil.
func (s *sweeper) continued(ctx context.Context, one *track, recorded []*results.Series) (*results.Series, error) {
	changed := ""
	for _, r := range slices.Backward(recorded) {
		if r.RecordedName() != one.Name || r.Program.Command != s.Settings.Exec {
			continue
		}
		ours, builtIn := s.sampler.(sampler.BuiltIn)
		if !builtIn {
			if r.Program.Edit == s.Settings.Edit && r.Program.Name == s.Settings.Program {
				return r, nil
			}
			continue
		}
		if same, err := ours.SameCounts(ctx, one.Entry, r); same || err != nil {
			return r, err
		}
		changed = r.Program.Commit
	}
	if changed != "" {
		s.meter.Say("%s: it visits other nodes than it did in plybench %s, so it starts afresh", one.Label(), changed)
	}
	return nil, nil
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
	memory := func(s results.Settings) string { return strings.ReplaceAll(units.Bytes(float64(s.Memory)), " ", "") }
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
