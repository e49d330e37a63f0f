package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Sweep is a sweep, and what is to be made of it.
type Sweep struct {
	sweep.Config
	// Check looks for faults in the moves of a user's program, and compares the figures that it prints with ours.
	Check bool
}

// Run carries out what the file at path does not yet hold, and returns all that it then holds.
func (s Sweep) Run(ctx context.Context, path string, meter *progress.Meter) (*results.Set, error) {
	if s.CheckFigures = s.Check; s.Check {
		s.chooseChecks()
	}
	if text := process.Shortcomings(); text != "" {
		meter.Say("warning: %s", text)
	}
	return AddTo(path, func(file *resultfile.Journal, earlier *results.Set) error {
		return sweep.Run(ctx, s.Config, file, earlier, meter)
	})
}

// chooseChecks asks for a check of each of the user's searches, on the usual board or else on the last.
func (s Sweep) chooseChecks() {
	chosen := map[string]int{}
	for i, e := range s.Entries {
		search := fmt.Sprintf("%p %s %v", e.Program, e.Setup.Game, e.Method)
		if earlier, has := chosen[search]; !has || e.State == nil || !s.Entries[earlier].Setup.Usual() {
			chosen[search] = i
		}
	}
	for _, i := range chosen {
		s.Entries[i].Check = !s.Entries[i].Program.Traits().FromCatalog
	}
}

// AddTo holds the results file at path while add writes to it, and returns all that it then holds.
func AddTo(path string, add func(file *resultfile.Journal, earlier *results.Set) error) (set *results.Set, err error) {
	file, earlier, err := resultfile.OpenJournal(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := add(file, earlier); err != nil {
		return nil, err
	}
	return file.Read()
}

// linesOf returns the lines of a program as it was last swept into a file.
func linesOf(program *programs.Program, findings *cutoffs.Findings) []cutoffs.Line {
	var latest results.Settings
	for _, run := range findings.Set.Runs {
		if run.IsSweep() && run.Settings.Exec == program.Command() && (program.Name == "" || run.Settings.Program == program.Name) {
			latest = run.Settings
		}
	}
	return slices.DeleteFunc(findings.Lines(), func(l cutoffs.Line) bool {
		return l.Program.Command != latest.Exec || l.Program.Edit != latest.Edit || l.Program.Name != latest.Program
	})
}
