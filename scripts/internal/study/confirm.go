package study

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/sweep"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Confirm is a test of forecasts by running the searches.
type Confirm struct {
	// WholeGame plays Games real games at the game cutoff, in place of searching the one position.
	WholeGame bool
	Games     int
	// Save also adds the outcomes to the results file.
	Save bool
	// Programs are those that the series are of.
	Programs []*programs.Program
}

// Run tests the forecast of every series, and adds the outcomes to findings.
func (c Confirm) Run(ctx context.Context, findings *cutoffs.Findings, meter *progress.Meter) error {
	tests := tester{findings: findings, meter: meter, save: func(lines string) error {
		if !c.Save {
			return nil
		}
		return resultfile.AppendTo(findings.Set.Files[0], lines)
	}}
	for _, line := range findings.Lines() {
		if c.WholeGame && line.Game == nil || !c.WholeGame && line.Forecast.Problem != "" {
			continue
		}
		test, err := sweep.Confirm(ctx, line.Series, c.Programs, tests.budget(), func(lines string) error { return tests.keep(line, lines) }, meter)
		switch {
		case err != nil:
		case c.WholeGame:
			err = test.Games(ctx, line.Game, c.Games)
			*line.Game = *forecast.OfGames(line.Series, line.Forecast, findings.Budget) // which the games may have borne out, or refuted
		default:
			err = test.OnePosition(ctx, line.Forecast)
		}
		if err != nil {
			return fmt.Errorf("--confirm: %w", err)
		}
	}
	return nil
}

// tester saves the outcomes of tests as one run for each program, from any goroutine.
type tester struct {
	findings *cutoffs.Findings
	save     func(lines string) error
	meter    *progress.Meter

	saving  sync.Mutex
	program results.Program
	writer  *results.Writer
}

func (t *tester) budget() time.Duration {
	return time.Duration(t.findings.Budget * float64(time.Second))
}

func (t *tester) keep(line cutoffs.Line, lines string) error {
	t.saving.Lock()
	defer t.saving.Unlock()
	if p := line.Program; t.writer == nil || t.program != p {
		t.program, t.writer = p, t.findings.Set.Begin(results.Settings{Exec: p.Command, Program: p.Name, Edit: p.Edit}, "")
	}
	return t.save(t.writer.Headed(lines))
}
