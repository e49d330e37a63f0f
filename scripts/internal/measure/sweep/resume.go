package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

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
}

// resume takes up what the file holds, unless that was measured in another way.
func (s *sweeper) resume(set *results.Set) error {
	here := machine.This()
	s.preamble = results.Preamble(s.Settings, s.Remark)
	for _, warning := range set.Warnings {
		s.meter.Say("warning: %s", warning)
	}
	if len(set.Runs) == 0 {
		return nil
	}
	refuse := func(why string) error {
		return fmt.Errorf("cannot resume %s: %s; repeat that, or write to another file", set.Source(), why)
	}
	for _, earlier := range set.Runs {
		if earlier.Machine != here {
			return fmt.Errorf("cannot resume %s: it was measured on another CPU, %s, and this is %s; write to another file",
				set.Source(), earlier.Machine, here)
		}
		if why := difference(earlier.Settings, s.Settings); why != "" && earlier.IsSweep() {
			return refuse(why)
		}
	}
	recorded, _ := set.Series(results.DepthKey) // none, if the run was cut off at its start
	samples := 0
	for _, r := range recorded {
		if i := slices.IndexFunc(s.tracks, func(one *track) bool { return one.Name == r.Name }); i >= 0 {
			s.tracks[i].recall(r)
		}
		for _, p := range r.Points {
			samples += len(p.Seconds())
		}
	}
	s.meter.Say("resuming %s, which holds %s", set.Source(), prose.Plural(samples, "sample"))
	if last, commit := set.Runs[len(set.Runs)-1], machine.Commit(); last.Commit != commit {
		s.meter.Say("warning: it was begun by plybench %s, and this is %s", last.Commit, commit)
	}
	return nil
}

// difference names the first setting in which two runs differ.
func difference(was, now results.Settings) string {
	shard := func(s results.Settings) string { return fmt.Sprintf("%d/%d", max(s.Shard, 1), max(s.Shards, 1)) }
	memory := func(s results.Settings) string {
		if units.Bytes(float64(was.Memory)) == units.Bytes(float64(now.Memory)) {
			return fmt.Sprint(s.Memory)
		}
		return strings.ReplaceAll(units.Bytes(float64(s.Memory)), " ", "")
	}
	for _, setting := range []struct {
		flag     string
		was, now any
	}{
		{"from", was.From, now.From}, {"step", was.Step, now.Step}, {"limit", was.Limit, now.Limit},
		{"memory", memory(was), memory(now)}, {"count", was.Count, now.Count}, {"no-skip", was.NoSkip, now.NoSkip},
		{"exec", fmt.Sprintf("%q", was.Exec), fmt.Sprintf("%q", now.Exec)}, {"shard", shard(was), shard(now)},
	} {
		if setting.was != setting.now {
			return fmt.Sprintf("it was run with other settings, --%s=%v and not %v", setting.flag, setting.was, setting.now)
		}
	}
	if was.Plan != now.Plan {
		return "it was run with other settings, for another set of games, sizes, positions or algorithms"
	}
	return ""
}
