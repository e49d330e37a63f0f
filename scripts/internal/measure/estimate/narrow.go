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

// narrowing deepens a search on ever fewer of the candidates. At each depth it takes the
// costliest first, and leaves behind those that it has no time for.
type narrowing struct {
	*surveyor
	until time.Time
	// current is the candidate that is being searched.
	current *candidate
	// costs are those of the finalists together at each depth, and took is how long they needed at the last.
	costs []float64
	took  time.Duration
	// stop is that of a search that passed a limit.
	stop *results.Stop
}

// narrow deepens until the given time, and leaves only the candidates that were searched to the last depth.
func (s *surveyor) narrow(ctx context.Context, until time.Time) error {
	n := &narrowing{surveyor: s, until: until}
	policy := series.Policy{PastEnd: true, Allow: n.allow, Keep: n.keep, Turns: n.searchAt}
	if algorithm, _ := catalog.FindAlgorithm(s.entry.Method.Algo); algorithm.HoldsTree {
		policy.Repeat = 1 // which has its memory measured
	}
	if !s.entry.TakesDepth() {
		policy.To = 1
	}
	if err := policy.Deepen(ctx, lo.Map(s.candidates, func(c *candidate, _ int) *series.Deepening { return &c.Deepening })...); err != nil {
		return err
	}
	s.sort()
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return c.Samples(len(n.costs)) == nil })
	if len(s.candidates) == 0 {
		return fmt.Errorf("it %v", n.stop)
	}
	for _, c := range s.candidates {
		if c.complete {
			c.Stop = results.CompleteAt(len(n.costs))
		}
	}
	return nil
}

func (n *narrowing) allow(_ *series.Deepening, depth int) (time.Duration, *results.Stop) {
	left := max(n.Clock.Until(n.until), 0)
	if depth < firstRanked { // they are needed whatever they take, unless that is already far past the budget
		return max(2*n.Budget, left), nil
	}
	return left + n.Spend/4, nil // a search that runs a little over is worth finishing
}

func (n *narrowing) keep(d *series.Deepening, o *series.Outcome) error {
	switch c := n.current; {
	case o.Sampled():
		c.ownTime, c.complete = o.OwnTime || isOurs(n.entry), o.Complete
		before := c.size
		c.size = cmp.Or(o.Nodes(), o.Seconds())
		if o.Cutoff >= firstRanked {
			c.cost = c.size
			if c.rankedAt == o.Cutoff-1 { // a position that is easy at an odd depth may be hard at an even one
				c.cost = math.Sqrt(c.size * before * n.growth())
			}
			c.rankedAt = o.Cutoff
		}
	case series.Crashed(*o.Stop):
		return fmt.Errorf("it failed at depth %d from %s: %s", o.Cutoff, d.Note().Start.Position, o.Detail)
	default:
		n.stop = o.Stop
	}
	return nil
}

// searchAt searches the finalists to a depth, and then as many others as there is time for.
func (n *narrowing) searchAt(depth int, visit func(*series.Deepening) error) error {
	finalists, began, cost := n.sort(), n.Clock.Now(), 0.0
	allowed, searched := n.allowance(), 0
	for ; allowed >= 0 && n.stop == nil && searched < len(n.candidates); searched++ {
		if searched >= finalists && (depth < firstRanked || n.Clock.Since(began) > allowed) {
			break
		}
		n.current = n.candidates[searched]
		if err := visit(&n.current.Deepening); err != nil {
			return err
		}
		if cost += n.current.size; searched == finalists-1 && n.stop == nil {
			n.costs, n.took = append(n.costs, cost), n.Clock.Since(began)
		}
	}
	reached := len(n.costs) == depth
	for _, c := range n.candidates[:searched] {
		if !reached && c.Samples(depth) != nil { // some finalists alone would be only the quicker ones
			c.Measured = c.Measured[:len(c.Measured)-1]
		}
	}
	if !reached || n.stop != nil || lo.EveryBy(n.candidates[:searched], func(c *candidate) bool { return c.complete }) {
		for _, c := range n.candidates {
			c.Done = true
		}
	}
	return nil
}

// growth returns how many times more the finalists have lately cost with each ply.
func (n *narrowing) growth() float64 {
	const least = 1.5
	last := len(n.costs) - 1
	return max(math.Sqrt(n.costs[last]/n.costs[max(last-2, 0)]), n.costs[last]/n.costs[max(last-1, 0)], least)
}

// allowance returns the time for the next depth, as a share of what is left among those that the finalists can
// still reach. It is negative if they cannot reach this one, or are already well past the budget.
func (n *narrowing) allowance() time.Duration {
	if len(n.costs) < firstRanked-1 {
		return 0
	}
	left, next := n.Clock.Until(n.until).Seconds(), n.took.Seconds()*n.growth()
	if next > left || n.took > 2*n.Budget*time.Duration(forecast.Finalists(len(n.games))) {
		return -1
	}
	depthsLeft := 1 + math.Log(left/next)/math.Log(n.growth())
	return time.Duration(left / (1 + depthsLeft) * float64(time.Second))
}
