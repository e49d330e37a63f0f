package main

import (
	"context"
	"time"

	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
)

// cost is what one search really takes. Its nodes are the same on every machine.
type cost struct {
	Nodes    float64 `json:"nodes"`
	Seconds  float64 `json:"seconds"`
	Complete bool    `json:"complete,omitempty"`
}

// truth has depths 1, 2 and so on, up to the last that is near the budget.
type truth []cost

// cutoff returns the deepest depth that fits, with all before it.
func (t truth) cutoff(budget time.Duration) (depth int) {
	for depth < len(t) && t[depth].Seconds <= budget.Seconds() {
		depth++
	}
	return depth
}

// truthOf runs each depth for real, unless that has been done and stored.
func truthOf(ctx context.Context, entry series.Entry, budget time.Duration) (t truth, err error) {
	stored := recordOf("%s within %v", entry.Label(), budget)
	if err := stored.load(&t); err != nil {
		return nil, err
	}
	if t != nil {
		return t, t.retime(ctx, entry, budget)
	}
	past := budget * 9 / 8 // so that the same searches serve when the machine is quicker
	err = series.Policy{
		Allow: func(*series.Deepening, int) (time.Duration, *results.Stop) { return past, nil },
		Keep: func(_ *series.Deepening, o *series.Outcome) error {
			if o.Sampled() {
				t = append(t, cost{o.Nodes(), o.Seconds(), o.Complete})
			}
			return nil
		},
	}.Deepen(ctx, entry.Deepenings()...)
	if err != nil {
		return nil, err
	}
	return t, stored.save(t)
}

// retime allows for the machine being quicker or slower than when the truth was stored, by running a shorter depth again.
func (t truth) retime(ctx context.Context, entry series.Entry, budget time.Duration) error {
	const shorter = 20
	depth := max(t.cutoff(budget/shorter), 1)
	sample, err := entry.Program.Search(ctx, entry.Request(depth, budget))
	drift := sample.Seconds() / t[depth-1].Seconds
	for i := range t {
		t[i].Seconds *= drift
	}
	return err
}
