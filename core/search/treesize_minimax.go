package search

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"
	"unsafe"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/treesize"
)

// A population is the sample of positions that is kept at each ply. These bound its size.
const (
	firstPopulation = 64
	maxPopulation   = 1 << 14
	// populationBytes bounds a population of large positions, as all its successors are held at once.
	populationBytes = 512 << 10
)

// EstimateMinimax is Knuth's random probing, down many lines at once: each ply keeps an evenly
// spaced sample of the successors of the ply before. The mean is unbiased, and
// plies narrower than the sample are counted exactly.
func (t *sampler[P]) EstimateMinimax(ctx context.Context, survey treesize.Survey) ([]treesize.Estimate, error) {
	c := &population[P]{game: t.game, random: randomFor(survey)}
	c.drawer, _ = t.game.(game.Drawer[P])
	var trials []trial
	start, largest := time.Now(), min(maxPopulation, populationBytes/unsafe.Sizeof(member[P]{}))
	for size := firstPopulation; ; {
		began := time.Now()
		trials = append(trials, c.trial(t.path, size, survey))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Size the next trial to take a third of what is left, so that there are several to compare.
		took, left := time.Since(began), survey.Spend-time.Since(start)
		next := min(float64(size)*float64(left)/3/float64(max(took, 1)), 8*float64(size), float64(largest))
		if trials[len(trials)-1].exact || next < firstPopulation || left < survey.Spend/5 {
			return meanOf(trials), nil
		}
		size = int(next)
	}
}

// trial is one population's estimates, from depth 1.
type trial struct {
	size      int
	estimates []treesize.Estimate
	exact     bool // no ply was wider than the population
}

// population walks down the tree, keeping a sample of each ply.
type population[P any] struct {
	game   game.Game[P]
	drawer game.Drawer[P]
	random *rand.Rand
	plies  [][]member[P]
	next   []P     // the successors of the last ply
	from   []int32 // for each of next, its parent among the last ply
	path   []P
}

type member[P any] struct {
	position P
	parent   int32 // its index in the ply before
}

func (c *population[P]) trial(path []P, size int, survey treesize.Survey) trial {
	last := len(path) - 1
	c.plies = append(c.plies[:0], []member[P]{{position: path[last]}})
	t := trial{size: size, exact: true}
	total, weight := treesize.Estimate{Nodes: 1}, 1.0 // each member stands for weight nodes
	for wantsDeeper(survey, total) {
		expanded := c.expand(path[:last])
		if expanded == 0 {
			break
		}
		total.Depth++
		total.Expanded += weight * float64(expanded)
		total.Nodes += weight * float64(len(c.next))
		t.estimates = append(t.estimates, total)

		stride := max(1, float64(len(c.next))/float64(size))
		weight, t.exact = weight*stride, t.exact && stride == 1
		ply := make([]member[P], 0, size+1)
		for at := c.random.Float64() * stride; int(at) < len(c.next); at += stride {
			ply = append(ply, member[P]{c.next[int(at)], c.from[int(at)]})
		}
		c.plies = append(c.plies, ply)
	}
	if n := len(t.estimates); n > 0 && len(c.next) == 0 {
		t.estimates[n-1].Complete = true
	}
	return t
}

// expand gathers the successors of the last ply, and returns how many of its
// members had any.
func (c *population[P]) expand(earlier []P) (expanded int) {
	c.next, c.from = c.next[:0], c.from[:0]
	ply := c.plies[len(c.plies)-1]
	for i := range ply {
		p := &ply[i].position
		if c.drawer != nil && c.drawer.Drawn(p, c.ancestors(earlier, i)) {
			continue
		}
		before := len(c.next)
		c.next = c.game.Successors(c.next, p)
		if len(c.next) > before {
			expanded++
		}
		for range len(c.next) - before {
			c.from = append(c.from, int32(i))
		}
	}
	return expanded
}

// ancestors returns the positions that led to member i of the last ply.
func (c *population[P]) ancestors(earlier []P, i int) []P {
	above := len(c.plies) - 1
	if len(c.path) != len(earlier)+above {
		c.path = append(slices.Clone(earlier), make([]P, above)...)
	}
	for ply := above; ply > 0; ply-- {
		i = int(c.plies[ply][i].parent)
		c.path[len(earlier)+ply-1] = c.plies[ply-1][i].position
	}
	return c.path
}

// meanOf combines trials, weighing each by its size.
func meanOf(trials []trial) []treesize.Estimate {
	if last := trials[len(trials)-1]; last.exact {
		return last.estimates
	}
	var means []treesize.Estimate
	for depth := 1; ; depth++ {
		mean := treesize.Estimate{Depth: depth, Complete: true}
		var sizes, squares float64
		count, deeper := 0, false
		for _, t := range trials {
			n := len(t.estimates)
			if depth > n && !t.estimates[n-1].Complete {
				continue
			}
			e, size := t.estimates[min(depth, n)-1], float64(t.size)
			mean.Nodes += size * e.Nodes
			mean.Expanded += size * e.Expanded
			mean.Complete = mean.Complete && e.Complete
			sizes += size
			squares += size * e.Nodes * e.Nodes
			count++
			deeper = deeper || depth <= n
		}
		if !deeper {
			return means
		}
		mean.Nodes, mean.Expanded = mean.Nodes/sizes, mean.Expanded/sizes
		mean.Spread = 1 / math.Sqrt(sizes) // a guess, as one trial has no scatter to measure
		if count > 1 {
			mean.Spread = math.Sqrt(max(0, squares/sizes/mean.Nodes/mean.Nodes-1) / float64(count-1))
		}
		means = append(means, mean)
	}
}
