package sweep

import (
	"fmt"
	"strings"
	"time"

	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// recorder adds lines to the results file. To wait for the disk takes longer than a shallow
// search, so the lines of one turn are written together.
type recorder struct {
	file  *resultfile.Journal
	clock clock.Clock

	pending strings.Builder
	since   time.Time
}

// add keeps lines of one program's run, and writes them if any have waited for a slice.
func (r *recorder) add(w *results.Writer, lines string) error {
	if r.pending.Len() == 0 {
		r.since = r.clock.Now()
	}
	r.pending.WriteString(w.Headed(lines))
	if r.clock.Since(r.since) > slice {
		return r.flush()
	}
	return nil
}

func (r *recorder) flush() error {
	lines := r.pending.String()
	if r.pending.Reset(); lines == "" {
		return nil
	}
	if err := r.file.Append(lines); err != nil {
		return fmt.Errorf("%w; the results so far are kept, and the same command carries on", err)
	}
	return nil
}
