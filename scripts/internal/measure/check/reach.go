package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// recursiveAt is a cutoff at which a search has surely called itself, which is how it is told from its evaluation.
const recursiveAt = 4

// lookAtReach watches how far the program looks on a few of the positions that it has searched.
func (c *checker) lookAtReach(ctx context.Context, depth int) error {
	if !c.traits.Traces {
		c.unchecked[results.WrongDepth] = "only a player of --player can be watched as it searches"
	}
	if !c.traits.Traces || !c.entry.TakesDepth() {
		return nil
	}
	told, err := c.trace(ctx, depth, depth)
	if err == nil && !told && depth < recursiveAt {
		told, err = c.trace(ctx, depth, recursiveAt)
	}
	c.lookedAt[results.WrongDepth] = c.lookedAt[results.WrongDepth] || told
	return err
}

// trace searches to depth where the program has searched to earlier, and reports whether its reach could be told.
func (c *checker) trace(ctx context.Context, earlier, depth int) (told bool, err error) {
	const wanted = 5
	var traced, past []asked
	deepest, unseen := 0, false
	for _, a := range slices.Clone(c.asked) {
		if len(traced) == wanted || len(traced) > 1 && c.Clock.Until(c.until) < 0 {
			break
		}
		if a.depth != earlier || a.from != nil || !a.Finished() || !c.goesOn(ctx, a.truth, depth) {
			continue
		}
		a.depth = depth
		r := c.request(a.truth)
		r.Trace = true
		a.Sample, err = c.entry.Program.Search(ctx, r)
		if err != nil || a.Reach == nil {
			break
		}
		traced, deepest, unseen = append(traced, a), max(deepest, a.Reach.Deepest), unseen || a.Reach.Unseen
		if a.Reach.PastCutoff {
			past = append(past, a)
		}
	}
	switch {
	case len(traced) == 0:
		c.unchecked[results.WrongDepth] = "it finished no search that was long enough to watch"
	case 2*len(past) > len(traced):
		c.sight(results.WrongDepth, past[0], fmt.Sprintf("With a cutoff of %d, its search went on past that, and made boards %s deep.", depth, human.Plies(past[0].Reach.Deepest)))
		return true, err
	case deepest == depth:
		return true, err
	case deepest > depth:
		c.unchecked[results.WrongDepth] = "its evaluation may be what makes boards past the cutoff"
	case unseen || deepest < 2: // it may call nextBoard only at the root
		c.unchecked[results.WrongDepth] = "it makes boards without nextBoard"
	default:
		c.sight(results.WrongDepth, traced[0], fmt.Sprintf("With a cutoff of %d, it made no board more than %s deep.", depth, human.Plies(deepest)))
		return true, err
	}
	return false, err
}

// goesOn reports whether a correct search must come to its cutoff, and a faulty one could go past it.
func (c *checker) goesOn(ctx context.Context, t truth, depth int) bool {
	limited, cancel := context.WithTimeout(ctx, c.Limit)
	defer cancel()
	deeper, err := c.oracle.search(limited, t.State, depth+1)
	return len(t.values) > 1 && err == nil && !deeper.Value.Decisive() && len(deeper.PV) > depth
}
