package study

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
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
	var writer *results.Writer
	var program *results.Program
	keep := func(lines string) error {
		if !c.Save {
			return nil
		}
		return resultfile.AppendTo(findings.Set.Files[0], writer.Headed(lines))
	}
	for _, line := range findings.Lines() {
		if c.WholeGame && line.Game == nil || !c.WholeGame && line.Forecast.Problem != "" {
			continue
		}
		if program == nil || *program != line.Program {
			program = &line.Program
			writer = findings.Set.Begin(results.Settings{Exec: program.Command, Program: program.Name, Edit: program.Edit}, "")
		}
		test, err := sweep.Confirm(ctx, line.Series, c.Programs, time.Duration(findings.Budget*float64(time.Second)), keep, meter)
		switch {
		case err != nil:
		case c.WholeGame:
			err = test.Games(ctx, line.Game, c.Games)
		default:
			err = test.OnePosition(ctx, line.Forecast)
		}
		if err != nil {
			return fmt.Errorf("--confirm: %w", err)
		}
	}
	return nil
}
