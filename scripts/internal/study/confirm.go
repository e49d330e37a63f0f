package study

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/measure/confirm"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/journal"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Confirm tests the forecast of every series, and adds the outcomes to o. With save, they
// also go into its results file.
func Confirm(ctx context.Context, o *cutoffs.Findings, save bool, meter *progress.Meter) error {
	preamble := results.Preamble(results.Settings{}, "")
	for _, line := range o.Lines() {
		if line.Forecast.Problem != "" {
			continue
		}
		c, err := confirm.Run(ctx, line.Series, line.Forecast, time.Duration(o.Budget*float64(time.Second)), meter)
		if err != nil {
			return fmt.Errorf("--confirm: %w", err)
		}
		line.Confirmations = append(line.Confirmations, c.Confirmed)
		if save {
			if err := journal.AppendTo(o.Set.Files[0], preamble+c.Lines()); err != nil {
				return err
			}
			preamble = ""
		}
	}
	return nil
}
