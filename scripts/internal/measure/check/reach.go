package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// lookAtReach watches how far the program looks on a few of the positions that it has searched.
func (c *checker) lookAtReach(ctx context.Context, depth int) error {
	if !c.traits.Traces {
		c.unchecked[results.WrongDepth] = "only a Python program can be watched as it searches"
	}
	if !c.traits.Traces || !c.entry.TakesDepth() || c.has(results.WrongDepth) {
		return nil
	}
	c.allow(0.2)
	told, err := c.trace(ctx, depth)
	c.lookedAt[results.WrongDepth] = c.lookedAt[results.WrongDepth] || told
	return err
}

// watched has a new player search a position again, to any depth, and sees its reach and its counts if it can.
func (c *checker) watched(ctx context.Context, a asked, depth int) (_ asked, err error) {
	a.depth = depth
	r := c.request(a.State, depth)
	r.Trace, r.Uncounted = c.traits.Traces, false
	a.Sample, err = c.entry.Program.Search(ctx, r)
	return a, err
}

// searched lists what new players have finished at a depth, the least work first. The openings are left out
// if there is anything else, as a program may play them with no search.
func (c *checker) searched(depth int) []asked {
	all := slices.DeleteFunc(slices.Clone(c.asked), func(a asked) bool {
		return a.depth != depth || a.from != nil || !a.Finished() || !c.OnlyGiven && isOpening(a.State)
	})
	slices.SortStableFunc(all, func(a, b asked) int { return bySize(a.truth, b.truth) })
	return all
}

// trace reports whether the program's reach could be told.
func (c *checker) trace(ctx context.Context, depth int) (told bool, err error) {
	const wanted = 5
	var traced, past []asked
	deepest, unseen := 0, false
	for _, a := range c.searched(depth) {
		if len(traced) == wanted || len(traced) > 1 && !c.inTime() {
			break
		}
		if !c.goesOn(ctx, a.truth, depth) {
			continue
		}
		if a, err = c.watched(ctx, a, depth); err != nil || a.Reach == nil {
			unseen = a.Finished()
			break
		}
		traced, deepest, unseen = append(traced, a), max(deepest, a.Reach.Deepest), unseen || a.Reach.Unseen
		if a.Reach.PastCutoff {
			past = append(past, a)
		}
	}
	switch {
	case err != nil:
	case len(traced) == 0 && !unseen:
		c.unchecked[results.WrongDepth] = "it finished no search that was long enough to watch"
	case 2*len(past) > len(traced):
		return true, c.sightDepth(ctx, past[0], deepest, "its search went %s deep")
	case deepest == depth:
		return true, nil
	case deepest > depth:
		c.unchecked[results.WrongDepth] = "it goes past the cutoff on a few positions only"
	case unseen || deepest < 2: // it may do the rest where it cannot be seen
		c.unchecked[results.WrongDepth] = "its search could not be followed from board to board"
	default:
		return true, c.sightDepth(ctx, traced[0], deepest, "its search went no more than %s deep")
	}
	return false, err
}

// sightDepth tries another cutoff too, which tells one that is miscounted from one that is not used.
func (c *checker) sightDepth(ctx context.Context, a asked, deepest int, what string) error {
	s := c.sight(results.WrongDepth, a, fmt.Sprintf("With a cutoff of %d, "+what+".", a.depth, human.Plies(deepest)))
	excess, cutoff := deepest-a.depth, a.depth+1
	if excess > 0 && a.depth > 2 { // a short game could hide what a higher one does
		cutoff = 2
	}
	switch other, err := c.watched(ctx, a, cutoff); {
	case err != nil || other.Reach == nil:
		return err
	case other.Reach.Deepest == deepest:
		s.cause = fmt.Sprintf("The cutoff that it is given is not used: it looks just as far with one of %d.", cutoff)
	case other.Reach.Deepest-cutoff != excess:
	case excess == 1:
		s.cause = "It always looks one ply too far: the move at the root is not counted, or the test for the cutoff is off by one."
	case excess == -1:
		s.cause = "It always stops one ply short: the depth is counted from the wrong start, or the test for the cutoff is off by one."
	}
	return nil
}

// goesOn reports whether a correct search must come to its cutoff, and a faulty one could go past it.
func (c *checker) goesOn(ctx context.Context, t truth, depth int) bool {
	limited, cancel := context.WithTimeout(ctx, c.Limit)
	defer cancel()
	deeper, err := c.oracle.search(limited, t.State, depth+1)
	return len(t.values) > 1 && err == nil && !deeper.Value.Decisive() && len(deeper.PV) > depth
}
