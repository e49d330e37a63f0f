// Package searching runs one built-in search in this process, and describes what it found.
package searching

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Request is how to search.
type Request struct {
	// Depth is the cutoff or, with a Limit, the deepest to try in that time.
	Depth int
	Limit time.Duration
	// TreeBytes is the limit that the subject was given, to be named if its tree outgrows that.
	TreeBytes int64
	// Stats asks for [Result.Stats], which slows the search.
	Stats bool
}

// Result is what a search found, and what that cost.
type Result struct {
	Move      string     `json:"move"`
	Value     game.Value `json:"value"`
	Depth     int        `json:"depth"`
	Nodes     uint64     `json:"nodes"`
	Expanded  uint64     `json:"expanded"`
	PeakNodes uint64     `json:"peak_nodes"`
	// TableBytes is 0 for a search without a transposition table.
	TableBytes int64    `json:"table_bytes"`
	Seconds    float64  `json:"seconds"`
	PV         []string `json:"pv"`
	Proven     bool     `json:"proven"`
	Stats      *Stats   `json:"stats,omitempty"`
	// Warning says why it stopped deepening early, if it did.
	Warning string `json:"-"`
}

// Run searches from state, which is the position of subject.
func (r Request) Run(ctx context.Context, subject catalog.Subject, state catalog.State) (Result, error) {
	var stats search.Stats
	if r.Stats {
		subject = subject.Counting(&stats)
	}
	found, elapsed, err := r.timed(ctx, subject)
	warning := ""
	if errors.Is(err, search.ErrTreeTooLarge) {
		err = fmt.Errorf("%w (--memory %s) after %s nodes", err, units.Bytes(float64(r.TreeBytes)), units.Count(float64(found.Nodes)))
		if found.Depth > 0 { // it was deepening, and has an answer
			warning = fmt.Sprintf("at depth %d %v", found.Depth+1, err)
			err = nil
		}
	}
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Value: found.Value, Depth: found.Depth, Nodes: found.Nodes, Expanded: found.Expanded, PeakNodes: found.PeakNodes,
		TableBytes: subject.TableBytes(), Seconds: elapsed.Seconds(), PV: catalog.NameLine(state, found.PV), Proven: found.Proven, Warning: warning,
	}
	if len(result.PV) > 0 {
		result.Move = result.PV[0]
	}
	if r.Stats && len(stats.Plies) == 0 {
		return result, errors.New("this algorithm keeps no statistics for --stats to show")
	} else if r.Stats {
		result.Stats = describeStats(&stats)
	}
	return result, nil
}

func (r Request) timed(ctx context.Context, subject catalog.Subject) (search.Result, time.Duration, error) {
	if r.Limit == 0 {
		sample, err := subject.Measure(ctx, r.Depth, 0)
		return sample.Result, sample.Elapsed, err
	}
	elapsed := clock.Stopwatch()
	ctx, cancel := context.WithTimeout(ctx, r.Limit)
	defer cancel()
	result, err := subject.Deepen(ctx, r.Depth)
	return result, elapsed(), err
}
