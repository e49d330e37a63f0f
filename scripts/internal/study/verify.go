package study

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// verify really searches the cutoffs that are still only forecast, and returns the findings once none is. It goes in
// rounds of one search for each series, and forecasts afresh from the file for each round. So a cutoff that
// overruns is followed by the next one down, and a study that was cut off carries on.
func (s Study) verify(ctx context.Context, meter *progress.Meter) (findings *cutoffs.Findings, err error) {
	tried := map[string]bool{} // so that one that fails is not tried for ever
	for before := -1; len(tried) > before && err == nil; {
		before = len(tried)
		_, err = AddTo(s.File(), func(file *resultfile.Journal, set *results.Set) (err error) {
			if findings, err = cutoffs.OfSweep(set, s.Survey.Budget.Seconds()); err != nil {
				return err
			}
			tests := &tester{findings: findings, meter: meter, save: file.Append}
			round := pool.New().WithMaxGoroutines(s.sideBySide()).WithContext(ctx).WithCancelOnError().WithFirstError()
			for _, program := range series.ProgramsOf(s.Entries) {
				for _, line := range linesOf(program, findings) {
					depth := depthDue(findings, line)
					if next := fmt.Sprintf("%s at depth %d", results.Label(line.Name), depth); depth > 0 && !tried[next] {
						tried[next] = true
						round.Go(func(ctx context.Context) error { return tests.search(ctx, *program, line, depth) })
					}
				}
			}
			return round.Wait()
		})
	}
	return findings, err
}

// sideBySide returns how many searches are run at once. Most of ours use the whole budget to show that the next depth does
// not fit, so two run together if each can have a core. A user's program may want all the cores, and runs alone.
func (s Study) sideBySide() int {
	if slices.ContainsFunc(s.Entries, func(e series.Entry) bool { return e.Program.Command() != "" || e.Method.Threads > 1 }) {
		return 1
	}
	return min(2, runtime.GOMAXPROCS(0))
}

// search runs one depth of a line, in a twin of its program. A search that fails only warns, as the rest of the study is still worth having.
func (t *tester) search(ctx context.Context, program programs.Program, line cutoffs.Line, depth int) error {
	program.Runner = program.Twin()
	defer program.Close()
	var lines string
	test, err := sweep.Confirm(ctx, line.Series, []*programs.Program{&program}, t.budget(), func(found string) error {
		lines += found
		return nil
	}, t.meter)
	if err == nil && line.Program.Command != "" {
		err = test.Hardest(ctx, line.Game)
	} else if err == nil {
		err = test.Depth(ctx, line.Forecast, depth)
	}
	if err == nil {
		return t.keep(line, lines)
	}
	if ctx.Err() == nil {
		t.meter.Say("warning: %s at depth %d is not verified: %v", results.Label(line.Name), depth, err)
	}
	return ctx.Err()
}

// depthDue returns the depth at which a line is to be really searched next, or 0. A user's program is searched at
// its game cutoff, on the boards of the first page. Ours are searched round their one-position cutoffs, on the
// usual boards, but for one that holds its tree: memory stops that long before the budget.
func depthDue(findings *cutoffs.Findings, line cutoffs.Line) int {
	if line.Program.Command != "" {
		featured := slices.ContainsFunc(findings.Featured(), func(b cutoffs.Board) bool { return b.Label == line.Board })
		if g := line.Game; featured && g != nil && g.Basis == forecast.Predicted {
			return g.Cutoff
		}
	} else if start, known := cutoffs.StartOf(line.Series); known && start.Setup().Usual() && !line.Algorithm().HoldsTree {
		return sweep.DepthToTry(line.Series, line.Forecast, findings.Budget)
	}
	return 0
}
