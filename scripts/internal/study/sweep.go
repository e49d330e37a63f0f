package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/series"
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

// chooseChecks asks for a check of each of the user's searches. Unless one was asked for, it leaves out those that can be given no position.
func (s Sweep) chooseChecks() {
	for _, e := range s.mainEntries() {
		e.Check = s.Check || e.NoGames() == nil
	}
}

// mainEntries returns each of the user's searches on the one board where it is checked, played and
// profiled: the usual board, or else the largest.
func (s Sweep) mainEntries() (main []*series.Entry) {
	var theirs []*series.Entry
	for i, e := range s.Entries {
		if !e.Program.Traits().FromCatalog {
			theirs = append(theirs, &s.Entries[i])
		}
	}
	merit := func(e *series.Entry) int {
		size, _ := game.ParseSize(e.Setup.Size) // a game may have none
		return lo.Ternary(e.Setup.Usual(), math.MaxInt, size.Area())
	}
	for _, boards := range lo.PartitionBy(theirs, func(e *series.Entry) string { return fmt.Sprintf("%p %s %v", e.Program, e.Setup.Game, e.Method) }) {
		main = append(main, lo.MaxBy(boards, func(a, b *series.Entry) bool { return merit(a) > merit(b) }))
	}
	return main
}

// lineOf returns what was last swept of an entry. It reports false if no depth was, as in another shard.
func lineOf(e *series.Entry, findings *cutoffs.Findings) (cutoffs.Line, bool) {
	return lo.Find(linesOf(e.Program, findings), func(l cutoffs.Line) bool { return l.RecordedName() == e.Name && len(l.Swept()) > 0 })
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
