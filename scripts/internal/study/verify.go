package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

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
	for more := true; more && err == nil; {
		more = false
		_, err = AddTo(s.File(), func(file *resultfile.Journal, set *results.Set) (fatal error) {
			if findings, fatal = cutoffs.OfSweep(set, s.Survey.Budget.Seconds()); fatal != nil {
				return fatal
			}
			tests := tester{findings: findings, programs: series.ProgramsOf(s.Entries), meter: meter, save: func(lines string) error {
				fatal = file.Append(lines)
				return fatal
			}}
			for _, line := range lo.FlatMap(tests.programs, func(p *programs.Program, _ int) []cutoffs.Line { return linesOf(p, findings) }) {
				depth := depthDue(findings, line)
				next := fmt.Sprintf("%s at depth %d", results.Label(line.Name), depth)
				if depth == 0 || tried[next] {
					continue
				}
				tried[next], more = true, true
				test, err := tests.of(ctx, line)
				if err == nil && line.Program.Command != "" {
					err = test.Hardest(ctx, line.Game)
				} else if err == nil {
					err = test.Depth(ctx, line.Forecast, depth)
				}
				if fatal = cmp.Or(ctx.Err(), fatal); fatal != nil {
					return fatal
				}
				if err != nil { // the rest of the study is still worth having
					meter.Say("warning: %s is not verified: %v", next, err)
				}
			}
			return nil
		})
	}
	return findings, err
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
