package estimate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
)

// firstRanked is the first depth whose costs say more of the deep ones than the order that the candidates came in.
const firstRanked = 3

// narrow deepens the search on ever fewer candidates until the given time. At each depth it takes the costliest first,
// and drops those that it has no time for. It leaves the candidates that were searched to the last depth.
func (s *surveyor) narrow(ctx context.Context, until time.Time) error {
	var all []*series.Deepening
	for _, c := range s.candidates {
		all = append(all, &c.Deepening)
	}
	// took is how long the finalists needed at each depth.
	var took []float64
	var current *candidate
	var stop *results.Stop
	ended := false
	policy := series.Policy{PastEnd: !isOurs(s.entry)}
	if algorithm, _ := catalog.FindAlgorithm(s.entry.Method.Algo); algorithm.HoldsTree {
		policy.Repeat = 1 // which has its memory measured
	}
	if !s.entry.TakesDepth() {
		policy.To = 1
	}
	policy.Allow = func(_ *series.Deepening, depth int) (time.Duration, *results.Stop) {
		if depth < firstRanked { // they are needed whatever they take, unless that is already far past the budget
			return max(2*s.Budget, s.Clock.Until(until)), nil
		}
		return max(s.Clock.Until(until), 0) + s.Spend/4, nil
	}
	policy.Keep = func(d *series.Deepening, o *series.Outcome) error {
		if o.Stop != nil && series.Crashed(*o.Stop) {
			return fmt.Errorf("it failed at depth %d from %s: %s", o.Cutoff, d.Note().Start.Position, o.Detail)
		}
		if !o.Sampled() {
			stop = o.Stop
		} else if current.ownTime = o.OwnTime || isOurs(s.entry); o.Cutoff >= firstRanked {
			current.cost = cmp.Or(o.Nodes(), o.Seconds())
		}
		current.complete, o.Stop = o.Complete, nil // it stays among the costliest until others pass it
		return nil
	}
	policy.Turns = func(depth int, visit func(*series.Deepening) error) error {
		finalists, began := s.sort(), s.Clock.Now()
		allowed, searched := s.allowance(took, s.Clock.Until(until)), 0
		for ; allowed >= 0 && stop == nil && searched < len(s.candidates); searched++ {
			if searched >= finalists && (depth < firstRanked || s.Clock.Since(began) > allowed) {
				break
			}
			current = s.candidates[searched]
			if err := visit(&current.Deepening); err != nil {
				return err
			}
			if searched == finalists-1 {
				took = append(took, s.Clock.Since(began).Seconds())
			}
		}
		if stop != nil && searched <= finalists { // the others alone would be only its quicker searches
			for _, c := range s.candidates[:searched] {
				c.Measured = slices.DeleteFunc(c.Measured, func(m forecast.Measurement) bool { return m.Depth == depth })
			}
			searched = 0
		}
		complete := searched > 0 && lo.EveryBy(s.candidates[:searched], func(c *candidate) bool { return c.complete })
		if ended = searched == 0 || stop != nil || complete || depth == policy.To; ended || depth >= firstRanked {
			deepest := lo.Ternary(searched == 0, depth-1, depth)
			s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return c.Samples(deepest) == nil })
		}
		for _, d := range all {
			d.Done = ended
		}
		return nil
	}
	if err := policy.Deepen(ctx, all...); err != nil {
		return err
	}
	if len(s.candidates) == 0 {
		return fmt.Errorf("it %v", stop)
	}
	for _, c := range s.candidates {
		if c.complete {
			c.Stop = results.CompleteAt(c.Measured[len(c.Measured)-1].Depth)
		}
	}
	return nil
}

// allowance returns the time for the next depth, which is an even share of what is left among those that the finalists
// can still reach. It is negative if they cannot reach this one, or are already far past the budget.
func (s *surveyor) allowance(took []float64, left time.Duration) time.Duration {
	n := len(took)
	if n < 2 {
		return 0
	}
	const leastGrowth = 1.5
	growth := max(math.Sqrt(took[n-1]/took[max(n-3, 0)]), took[n-1]/took[n-2], leastGrowth)
	next := took[n-1] * growth
	if next > left.Seconds() || took[n-1] > s.Budget.Seconds()*float64(2*forecast.Finalists(len(s.games))) {
		return -1
	}
	return time.Duration(float64(left) / (1 + math.Log(left.Seconds()/next)/math.Log(growth)) * 2 / 3)
}
