package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// worthAsking keeps a slow program from using up the time on one limit after another.
func (c *checker) worthAsking(t truth) bool {
	const mostSlow = 4
	slow := slices.DeleteFunc(slices.Clone(c.slow), func(a asked) bool { return a.depth > t.depth })
	sameTheme := func(a asked) bool { return a.theme().kind == t.theme().kind && a.size <= t.size }
	first := len(c.asked)+len(c.slow) == 0
	return first || c.inTime() && len(slow) < mostSlow && !slices.ContainsFunc(slow, sameTheme)
}

// lookForHang gives more time to the first search that slowness cannot account for.
func (c *checker) lookForHang(ctx context.Context) error {
	const patience = 3
	i := slices.IndexFunc(c.slow, c.seemsStuck)
	if i < 0 || c.has(results.Crash) {
		return nil
	}
	a := c.slow[i]
	r := c.request(a.State, a.depth)
	r.Limit *= patience
	c.meter.Update("waiting for a search that seems to hang", r.Limit)
	again, err := c.entry.Program.Search(ctx, r)
	if err != nil || again.Fault != runner.OutOfTime {
		return err
	}
	detail := fmt.Sprintf("It had not answered after %v, though there is next to nothing to search", r.Limit)
	if again.Detail != "" {
		detail += "; it was at " + again.Detail
	}
	c.slow, c.asked = slices.Delete(c.slow, i, i+1), append(c.asked, a)
	c.sight(results.Crash, a, detail+".")
	return nil
}

// seemsStuck holds for a search that was at work with no move to look at, or where most larger ones took no time at all.
func (c *checker) seemsStuck(a asked) bool {
	const fewest, quicker = 5, 50
	if a.Fault != runner.OutOfTime || a.from != nil {
		return false
	}
	if len(a.values) == 0 && a.Detail != "" {
		return true
	}
	var seconds []float64
	for _, other := range slices.Concat(c.asked, c.slow) {
		if other.size >= a.size && other.depth >= a.depth {
			seconds = append(seconds, other.Seconds())
		}
	}
	// One that looks too far is slow only where the game is long, and has that fault to its name.
	return len(seconds) > fewest && results.Median(seconds) < c.Limit.Seconds()/quicker && !c.has(results.WrongDepth)
}
