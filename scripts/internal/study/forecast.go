package study

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/probe"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/journal"
	"github.com/plybench/plybench/scripts/internal/results/reader"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Probe is a forecast made on the spot.
type Probe struct {
	Entries []plan.Entry
	estimate.Options
	// Memory bounds a search that holds its tree.
	Memory int64
	// Out, if set, is a results file to add the findings to.
	Out string
	// Theirs is the user's program, or nil for the built-in searches.
	Theirs *given.Program
}

// Run surveys each series, and returns what a sweep would have recorded.
func (p Probe) Run(ctx context.Context, meter *progress.Meter) (*results.Set, error) {
	settings := p.Theirs.Identify(results.Settings{Memory: p.Memory})
	text := results.Preamble(settings, "")
	if p.Out != "" { // first, so that a file that will not do is known before the wait
		begin := func(file *journal.Journal, earlier *results.Set) error {
			return file.Append(earlier.Begin(settings, "").Headed(""))
		}
		if _, err := AddTo(p.Out, begin); err != nil {
			return nil, err
		}
	}
	listed := map[*positions.Set]bool{nil: true}
	for i, entry := range p.Entries {
		each := probe.Spend(entry, p.Theirs, p.Options)
		meter.Update("probing "+entry.Label(), time.Duration(len(p.Entries)-i)*each)
		var lines string
		var err error
		if p.Theirs == nil {
			lines, err = probe.Run(ctx, entry, p.Options, p.Memory)
		} else {
			lines, err = probe.OfProgram(ctx, entry, p.Theirs, p.Options, p.Memory, meter)
		}
		if !listed[entry.Set] {
			listed[entry.Set] = true
			lines = results.Lines(results.SetNotes(entry.Set.ID(), entry.Set.Texts())...) + lines
		}
		if err == nil && p.Out != "" {
			err = journal.AppendTo(p.Out, lines)
		}
		if err != nil {
			return nil, err
		}
		text += lines
	}
	return reader.Read(strings.NewReader(text), cmp.Or(p.Out, "the probe"))
}
