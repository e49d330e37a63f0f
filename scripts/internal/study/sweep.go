package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/faults"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/journal"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Sweep is a sweep, with the program that it is to measure.
type Sweep struct {
	sweep.Config
	// Theirs is the user's program, or nil for the built-in searches.
	Theirs *given.Program
	// Check looks for faults in its moves, and compares the figures that a command prints with ours.
	Check bool
}

// Run carries out what the file at path does not yet hold, and returns all that it then holds.
func (s Sweep) Run(ctx context.Context, path string, meter *progress.Meter) (*results.Set, error) {
	if s.Check {
		s = s.checking(meter)
	}
	return s.measure(ctx, path, meter)
}

func (s Sweep) measure(ctx context.Context, path string, meter *progress.Meter) (*results.Set, error) {
	var supervisor process.Supervisor
	defer supervisor.Close()
	ours := sampler.BuiltIn{Supervisor: &supervisor, Limits: process.Limits{Time: s.Settings.Limit, Memory: s.Settings.Memory}}
	searches := sampler.For(ours, s.Theirs, s.ComparesFigures())
	if s.Theirs != nil {
		s.Settings, s.Files = s.Theirs.Identify(s.Settings), s.Theirs.Files()
	}
	if text := process.Shortcomings(); text != "" {
		meter.Say("warning: %s", text)
	}
	return AddTo(path, func(file *journal.Journal, earlier *results.Set) error {
		return sweep.Run(ctx, s.Config, searches, file, earlier, meter)
	})
}

// checking returns s with a check of each of the user's searches, on the usual board or else on the last.
func (s Sweep) checking(meter *progress.Meter) Sweep {
	if s.Theirs == nil {
		return s
	}
	s.Entries = slices.Clone(s.Entries)
	chosen := map[string]int{}
	for i, e := range s.Entries {
		search := fmt.Sprint(e.Setup.Game, e.Method)
		if earlier, has := chosen[search]; !has || e.State == nil || !s.Entries[earlier].Setup.Usual() {
			chosen[search] = i
		}
	}
	for _, i := range chosen {
		s.Entries[i].Check = true
	}
	options := faults.Defaults()
	options.Unasked = true
	options.Time = min(max(6*min(s.Settings.Limit, time.Minute), 3*time.Second), options.Time) // so that a quick study stays quick
	options.Limit = min(options.Limit, options.Time/3)
	s.CheckPlay = func(ctx context.Context, entry plan.Entry) (*results.PlayCheck, error) {
		entry.Set = nil // its positions were chosen to be timed, and may be slow
		return faults.Check(ctx, entry, s.Theirs, options, meter)
	}
	return s
}

// ComparesFigures reports whether Check applies. Only a command prints figures to compare.
func (s Sweep) ComparesFigures() bool { return s.Check && s.Theirs != nil && s.Theirs.AsCommand != nil }

// AddTo holds the results file at path while add writes to it, and returns all that it then holds.
func AddTo(path string, add func(file *journal.Journal, earlier *results.Set) error) (set *results.Set, err error) {
	file, earlier, err := journal.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := add(file, earlier); err != nil {
		return nil, err
	}
	return file.Read()
}

// Own returns the lines of the program that was swept last into a file, as it is now.
func (s Sweep) Own(findings *cutoffs.Findings) []cutoffs.Line {
	var latest results.Settings
	if s.Theirs != nil {
		s.Settings.Exec = s.Theirs.Command()
	}
	for _, run := range findings.Set.Runs {
		if run.IsSweep() && run.Settings.Exec == s.Settings.Exec {
			latest = run.Settings
		}
	}
	return slices.DeleteFunc(findings.Lines(), func(l cutoffs.Line) bool { return l.Program.Command != latest.Exec || l.Program.Edit != latest.Edit })
}
