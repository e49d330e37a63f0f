package main

import (
	"context"
	"errors"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
)

// truth is what really running a series showed.
type truth struct {
	Series catalog.Spec
	// Samples are depths 1, 2 and so on, up to the deepest that fits the budget.
	Samples []bench.Sample
}

func (t truth) cutoff() bench.Sample { return t.Samples[len(t.Samples)-1] }

func runForReal(ctx context.Context, series catalog.Spec, budget time.Duration) (truth, error) {
	t := truth{Series: series}
	subject, _, err := series.Open()
	if err == nil {
		err = subject.Prepare()
	}
	for depth := 1; err == nil && depth <= search.MaxDepth; depth++ {
		limited, cancel := context.WithTimeout(ctx, budget)
		var sample bench.Sample
		sample, err = subject.Measure(limited, depth, time.Millisecond)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			return t, nil
		}
		sample.PV = nil
		t.Samples = append(t.Samples, sample)
		if sample.Complete {
			break
		}
	}
	return t, err
}
