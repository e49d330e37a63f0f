package study

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Probe is a forecast made on the spot.
type Probe struct {
	Entries []series.Entry
	estimate.Options
	// Out, if set, is a results file to add the findings to.
	Out string
}

// Run surveys each series, and returns what a sweep would have recorded.
func (p Probe) Run(ctx context.Context, meter *progress.Meter) (*results.Set, error) {
	var text strings.Builder
	kept := func(string) error { return nil }
	own, stored := results.NewSet(), results.NewSet()
	if p.Out != "" { // first, so that a file that will not do is known before the wait
		file, earlier, err := resultfile.OpenJournal(p.Out)
		if err != nil {
			return nil, err
		}
		defer file.Close() // all that it was given is on disk
		kept, stored = file.Append, earlier
	}
	var writers [2]*results.Writer // of text, and of the file
	listed := map[*positions.Set]bool{nil: true}
	for i, entry := range p.Entries {
		if i == 0 || entry.Program != p.Entries[i-1].Program {
			settings := entry.Program.Identify(results.Settings{Memory: entry.Program.Memory})
			writers = [2]*results.Writer{own.Begin(settings, ""), stored.Begin(settings, "")}
		}
		meter.Update("probing "+entry.Label(), time.Duration(len(p.Entries)-i)*estimate.ProbeSpend(entry, p.Options))
		lines, err := estimate.Probe(ctx, entry, p.Options, meter)
		if err != nil {
			return nil, err
		}
		if !listed[entry.Set] {
			listed[entry.Set] = true
			lines = results.Lines(results.SetNotes(entry.Set.ID(), entry.Set.Texts())...) + lines
		}
		text.WriteString(writers[0].Headed(lines))
		if err := kept(writers[1].Headed(lines)); err != nil {
			return nil, err
		}
	}
	return resultfile.Read(strings.NewReader(text.String()), cmp.Or(p.Out, "the probe"))
}
