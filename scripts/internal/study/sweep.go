package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/journal"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Sweep is a sweep, with the program that it is to measure.
type Sweep struct {
	sweep.Config
	// Check compares the program of Settings.Exec with the built-in searches.
	Check bool
}

// Run carries out what the file at path does not yet hold, and returns all that it then holds.
func (s Sweep) Run(ctx context.Context, path string, meter *progress.Meter) (*results.Set, error) {
	var supervisor process.Supervisor
	defer supervisor.Close()
	searches, err := s.sampler(&supervisor) // first, so that a mistake leaves no file behind
	if err != nil {
		return nil, err
	}
	if program, ok := searches.(*sampler.Command); ok {
		s.Files = program.Files()
		s.Settings.Program, s.Settings.Edit = cmp.Or(s.Settings.Program, s.Files.Name()), s.Files.Digest()
	}
	if text := process.Shortcomings(); text != "" {
		meter.Say("warning: %s", text)
	}
	return AddTo(path, func(file *journal.Journal, earlier *results.Set) error {
		return sweep.Run(ctx, s.Config, searches, file, earlier, meter)
	})
}

func (s Sweep) sampler(supervisor *process.Supervisor) (sampler.Sampler, error) {
	ours := sampler.BuiltIn{Supervisor: supervisor, Limits: process.Limits{Time: s.Settings.Limit, Memory: s.Settings.Memory}}
	switch {
	case s.Settings.Exec != "":
		return sampler.NewCommand(ours, s.Settings.Exec, s.Entries, s.Check)
	case s.Check:
		return nil, errors.New("--check compares your own program with the built-in searches, so it needs --exec")
	}
	return ours, nil
}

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
func (s Sweep) Own(o *cutoffs.Findings) []cutoffs.Line {
	var latest results.Settings
	for _, run := range o.Set.Runs {
		if run.IsSweep() && run.Settings.Exec == s.Settings.Exec {
			latest = run.Settings
		}
	}
	return slices.DeleteFunc(o.Lines(), func(l cutoffs.Line) bool { return l.Program.Command != latest.Exec || l.Program.Edit != latest.Edit })
}
