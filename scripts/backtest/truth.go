package main

import (
	"context"
	"errors"
	"hash/crc32"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

// count is the size of one search, which is the same on every machine.
type count struct {
	Nodes    float64 `json:"nodes"`
	Expanded float64 `json:"expanded"`
	Complete bool    `json:"complete,omitempty"`
}

func countOf(s bench.Sample) count { return count{float64(s.Nodes), float64(s.Expanded), s.Complete} }

func (c count) work() float64 { return forecast.Work(c.Nodes, c.Expanded) }

// truth is what a series really costs.
type truth struct {
	// Counts are those of depths 1, 2 and so on. The next depth is known to take more than Beyond.
	Counts []count `json:"counts"`
	Beyond count   `json:"beyond,omitzero"`

	// timings are of the start of real searches at an even and an odd depth, on this machine and just now.
	timings [2]bench.Sample
}

func (t *truth) seconds(depth int) float64 { return t.secondsOf(depth, t.Counts[depth-1]) }

func (t *truth) secondsOf(depth int, c count) float64 {
	timing := t.timings[depth%2]
	if timing.Runs == 0 {
		return 0
	}
	seconds := c.work() / countOf(timing).work() * timing.Seconds()
	if timing.TableBytes > 0 {
		seconds *= forecast.TableDrag(c.Nodes/float64(timing.Nodes), depth-t.deepestWithin(float64(timing.Nodes)))
	}
	return seconds
}

// deepestWithin returns the deepest depth that takes no more than so many nodes, with all before it.
func (t *truth) deepestWithin(nodes float64) (depth int) {
	for depth < len(t.Counts) && t.Counts[depth].Nodes <= nodes {
		depth++
	}
	return depth
}

func (t *truth) complete() bool { return len(t.Counts) > 0 && t.Counts[len(t.Counts)-1].Complete }

// cutoff returns the deepest depth that fits, with all before it.
func (t *truth) cutoff(budget time.Duration) (depth int) {
	for depth < len(t.Counts) && t.seconds(depth+1) <= budget.Seconds() {
		depth++
	}
	return depth
}

// settles reports whether the counts go deep enough to tell the cutoff.
func (t *truth) settles(budget time.Duration) bool {
	return t.complete() || t.cutoff(budget) < len(t.Counts) || t.secondsOf(len(t.Counts)+1, t.Beyond) > budget.Seconds()
}

func recordOfSeries(subject catalog.Subject, state catalog.State) record {
	return recordOf("%s %08x", results.Label(subject.Series()), crc32.ChecksumIEEE([]byte(state.Position()+state.Setup().Moves)))
}

// truthOf returns the stored counts of a series, after adding any that the budget now needs.
func truthOf(ctx context.Context, spec catalog.Spec, budget time.Duration) (*truth, error) {
	subject, state, err := spec.Open()
	if err != nil {
		return nil, err
	}
	t, stored := new(truth), recordOfSeries(subject, state)
	if err := errors.Join(stored.load(t), t.forgetIfStale(ctx, subject)); err != nil {
		return nil, err
	}
	algorithm, _ := catalog.FindAlgorithm(spec.Method.Algo) // it has just been opened
	for {
		if err := t.timeNow(ctx, subject, budget); err != nil || t.settles(budget) {
			return t, err
		}
		if err := t.countNext(ctx, subject, algorithm.Visits, budget); err != nil {
			return nil, err
		}
		if err := stored.save(t); err != nil {
			return nil, err
		}
	}
}

// forgetIfStale drops counts that the search no longer gives, as a quick depth shows.
func (t *truth) forgetIfStale(ctx context.Context, subject catalog.Subject) error {
	const quick = 300_000
	depth := t.deepestWithin(quick)
	sample, err := subject.Measure(ctx, depth, 0)
	if err == nil && depth > 0 && countOf(sample) != t.Counts[depth-1] {
		*t = truth{}
	}
	return err
}

// timeNow times the start of real searches at the cutoff and the next depth or, before any
// pace is known, from the deepest depth.
func (t *truth) timeNow(ctx context.Context, subject catalog.Subject, budget time.Duration) (err error) {
	cutoff := max(t.cutoff(budget), 1)
	for depth := cutoff; depth <= cutoff+1 && err == nil; depth++ {
		t.timings[depth%2], _, err = searchWithin(ctx, subject, depth, budget/60)
	}
	return err
}

// countNext counts a little past the budget, so that the same counts serve when the machine is quicker.
func (t *truth) countNext(ctx context.Context, subject catalog.Subject, visits search.Visits, budget time.Duration) error {
	depth := len(t.Counts) + 1
	var next count
	var finished bool
	if visits == search.OwnTree || depth == 1 {
		sample, ended, err := searchWithin(ctx, subject, depth, max(budget*9/8, time.Duration(1.5*t.secondsOf(depth, t.Beyond)*float64(time.Second))))
		if err != nil {
			return err
		}
		next, finished = countOf(sample), ended
	} else {
		e, err := treesize.Of(subject).Count(ctx, depth, uint64(max(1.25*t.Counts[depth-2].Nodes/t.seconds(depth-1)*budget.Seconds(), 2*t.Beyond.Nodes)))
		if err != nil {
			return err
		}
		next, finished = count{e.Nodes, e.Expanded, e.Complete}, !e.AtLeast
	}
	t.Beyond = next
	if finished {
		t.Counts, t.Beyond = append(t.Counts, next), count{}
	}
	return nil
}

func searchWithin(ctx context.Context, subject catalog.Subject, depth int, limit time.Duration) (sample bench.Sample, finished bool, err error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	sample, err = subject.Measure(limited, depth, time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return sample, false, nil
	}
	return sample, true, err
}
