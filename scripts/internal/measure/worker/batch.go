package worker

import (
	"context"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
)

// Batch asks for a sample on each of some positions in turn, so that a shallow search does
// not pay for a process and a table of its own.
type Batch struct {
	Positions []string
	// Slice is the time after which no further position is begun.
	Slice time.Duration
}

// serveBatch sends a reply for each position that it comes to. It stops after one that fails.
func serveBatch(ctx context.Context, request Request, send func(Reply, error) error) error {
	subject, _, err := request.prepare()
	if err != nil {
		return err
	}
	set := positions.Of(request.Spec.Setup, request.Batch.Positions)
	start := time.Now()
	for i := range set.Lines {
		sample, err := sampleAt(ctx, subject, set, i, request)
		sample.PV = nil
		if err := send(Reply{Sample: sample}, err); err != nil {
			return err
		}
		if err != nil || time.Since(start) > request.Batch.Slice {
			break
		}
	}
	return nil
}

func sampleAt(ctx context.Context, subject catalog.Subject, set *positions.Set, i int, request Request) (bench.Sample, error) {
	state, err := set.Open(i)
	if err != nil {
		return bench.Sample{}, err
	}
	here, err := subject.At(state)
	if err != nil {
		return bench.Sample{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, request.Limit)
	defer cancel()
	return here.Measure(ctx, request.Depth, request.AtLeast)
}
