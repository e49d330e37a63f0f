// Package probe is the quick way to a forecast: it measures a little of each series in
// this process, with no file.
package probe

import (
	"context"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Run surveys each series, and returns what a sweep would have recorded. memory bounds a
// search that holds its tree.
func Run(ctx context.Context, entries []plan.Entry, options estimate.Options, memory int64, meter *progress.Meter) (*results.Set, error) {
	text := results.Preamble(results.Settings{Memory: memory}, "")
	for i, entry := range entries {
		meter.Update("probing "+entry.Label(), time.Duration(len(entries)-i)*options.Spend)
		spec := entry.Spec
		spec.Method.TreeBytes = memory
		findings, err := estimate.Run(ctx, spec, options)
		if err != nil {
			return nil, err
		}
		text += results.Lines(entry.Note()) + findings.Lines(entry.Name)
	}
	return reader.Read(strings.NewReader(text), "the probe")
}
