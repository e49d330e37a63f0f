package main

import (
	"cmp"
	"context"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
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

// truthOf returns what a series costs on this machine just now, from the stored searches if there are any.
func truthOf(ctx context.Context, entry series.Entry, budget time.Duration) (t truth, err error) {
	stored := recordOf("%s within %v", entry.Label(), budget)
	if err := stored.load(&t); err != nil {
		return nil, err
	}
	algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo) // the entry has been opened
	fixedTree := algorithm.Visits != search.OwnTree
	if t == nil {
		past := budget * 9 / 8 // so that the same searches serve when the machine is quicker
		if fixedTree {
			t, err = counted(ctx, entry, past)
		} else {
			t, err = searched(ctx, entry, past)
		}
		if err := cmp.Or(err, stored.save(t)); err != nil {
			return nil, err
		}
	}
	return t, t.retime(ctx, entry, budget, fixedTree)
}

// searched runs each depth for real.
func searched(ctx context.Context, entry series.Entry, limit time.Duration) (t truth, err error) {
	err = series.Policy{
		Allow: func(*series.Deepening, int) (time.Duration, *results.Stop) { return limit, nil },
		Keep: func(_ *series.Deepening, o *series.Outcome) error {
			if o.Sampled() {
				t = append(t, cost{o.Nodes(), o.Seconds(), o.Complete})
			}
			return nil
		},
	}.Deepen(ctx, entry.Deepenings()...)
	return t, err
}

// counted works out the exact nodes of minimax or alpha-beta, which is far quicker than to visit them.
func counted(ctx context.Context, entry series.Entry, limit time.Duration) (t truth, err error) {
	subject, err := entry.State.Subject(entry.Method)
	for depth := 1; err == nil && (t == nil || !t[len(t)-1].Complete); depth++ {
		var pace float64
		var e treesize.Estimate
		if pace, err = paceAt(ctx, entry, depth, limit/200); err == nil {
			e, err = treesize.Of(subject).Count(ctx, depth, uint64(limit.Seconds()/pace))
		}
		if e.AtLeast {
			break
		}
		t = append(t, cost{e.Nodes, e.Nodes * pace, e.Complete})
	}
	return t, err
}

// paceAt returns the seconds for a node, in as much of a real search as there is time for.
func paceAt(ctx context.Context, entry series.Entry, depth int, limit time.Duration) (float64, error) {
	sample, err := entry.Program.Search(ctx, entry.Request(depth, limit))
	return sample.Seconds() / max(sample.Nodes(), 1), err
}

// retime allows for the machine being quicker or slower than when the truth was stored. A fixed tree is timed by
// the start of its search. A search with a table slows as it grows, so one of its shorter depths is run again.
func (t truth) retime(ctx context.Context, entry series.Entry, budget time.Duration, fixedTree bool) error {
	const shorter = 40
	if fixedTree {
		for depth := max(t.cutoff(budget), 1); depth <= len(t); depth++ {
			pace, err := paceAt(ctx, entry, depth, budget/shorter)
			if err != nil {
				return err
			}
			t[depth-1].Seconds = t[depth-1].Nodes * pace
		}
		return nil
	}
	depth := max(t.cutoff(budget/shorter), 1)
	pace, err := paceAt(ctx, entry, depth, budget)
	drift := pace * t[depth-1].Nodes / t[depth-1].Seconds
	for i := range t {
		t[i].Seconds *= drift
	}
	return err
}
