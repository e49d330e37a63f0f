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

// A crowd is the sample of positions that is kept at each ply. These bound its size.
const (
	firstCrowd = 64
	maxCrowd   = 1 << 14
	// crowdBytes bounds a crowd of large positions, as all its successors are held at once.
	crowdBytes = 512 << 10
)

// EstimateMinimax is Knuth's random probing, down many lines at once: each ply keeps an evenly
// spaced sample of the successors of the ply before. The mean is unbiased, and
// plies narrower than the sample are counted exactly.
func (t *sampler[P]) EstimateMinimax(ctx context.Context, survey treesize.Survey) ([]treesize.Estimate, error) {
	return newCrowd(t.game, survey).estimate(ctx, t.path, survey, firstCrowd)
}

func newCrowd[P any](g game.Game[P], survey treesize.Survey) *crowd[P] {
	c := &crowd[P]{game: g, random: randomFor(survey)}
	c.drawer, _ = g.(game.Drawer[P])
	return c
}

// estimate takes a walk of the smallest size, and then larger ones for as long as there is time.
func (c *crowd[P]) estimate(ctx context.Context, path []P, survey treesize.Survey, smallest int) ([]treesize.Estimate, error) {
	var walks []walk
	start, largest := time.Now(), min(maxCrowd, crowdBytes/unsafe.Sizeof(member[P]{}))
	for size := smallest; ; {
		began := time.Now()
		walks = append(walks, c.walk(path, size, survey))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Size the next walk to take a third of what is left, so that there are several to compare.
		took, left := time.Since(began), survey.Spend-time.Since(start)
		next := min(float64(size)*float64(left)/3/float64(max(took, 1)), 8*float64(size), float64(largest))
		if walks[len(walks)-1].exact || next < float64(smallest) || left < survey.Spend/5 {
			return meanOf(walks), nil
		}
		size = int(next)
	}
}

// walk is one crowd's estimates, from depth 1.
type walk struct {
	size      int
	estimates []treesize.Estimate
	exact     bool // no ply was wider than the crowd
}

// crowd walks down the tree, keeping a sample of each ply.
type crowd[P any] struct {
	game   game.Game[P]
	drawer game.Drawer[P]
	random *rand.Rand
	plies  [][]member[P]
	next   []P     // the successors of the last ply
	from   []int32 // for each of next, its parent among the last ply
	path   []P
	// narrow, if set, returns the start of children, holding those of them that the tree has.
	narrow func(p *P, children []P) []P
}

type member[P any] struct {
	position P
	parent   int32 // its index in the ply before
}

func (c *crowd[P]) walk(path []P, size int, survey treesize.Survey) walk {
	last := len(path) - 1
	c.plies = append(c.plies[:0], []member[P]{{position: path[last]}})
	w := walk{size: size, exact: true}
	total, weight := treesize.Estimate{Nodes: 1}, 1.0 // each member stands for weight nodes
	for wantsDeeper(survey, total) {
		expanded := c.expand(path[:last])
		if expanded == 0 {
			break
		}
		total.Depth++
		total.Expanded += weight * float64(expanded)
		total.Nodes += weight * float64(len(c.next))
		w.estimates = append(w.estimates, total)

		stride := max(1, float64(len(c.next))/float64(size))
		weight, w.exact = weight*stride, w.exact && stride == 1
		ply := make([]member[P], 0, size+1)
		for at := c.random.Float64() * stride; int(at) < len(c.next); at += stride {
			ply = append(ply, member[P]{c.next[int(at)], c.from[int(at)]})
		}
		c.plies = append(c.plies, ply)
	}
	if n := len(w.estimates); n > 0 && len(c.next) == 0 {
		w.estimates[n-1].Complete = true
	}
	return w
}

// expand gathers the successors of the last ply, and returns how many of its
// members had any.
func (c *crowd[P]) expand(earlier []P) (expanded int) {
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
			if c.narrow != nil {
				c.next = c.next[:before+len(c.narrow(p, c.next[before:]))]
			}
		}
		for range len(c.next) - before {
			c.from = append(c.from, int32(i))
		}
	}
	return expanded
}

// ancestors returns the positions that led to member i of the last ply.
func (c *crowd[P]) ancestors(earlier []P, i int) []P {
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

// meanOf combines walks, weighing each by its size.
func meanOf(walks []walk) []treesize.Estimate {
	if last := walks[len(walks)-1]; last.exact {
		return last.estimates
	}
	var means []treesize.Estimate
	for depth := 1; ; depth++ {
		mean := treesize.Estimate{Depth: depth, Complete: true}
		var sizes, squares float64
		count, deeper := 0, false
		for _, w := range walks {
			n := len(w.estimates)
			if depth > n && !w.estimates[n-1].Complete {
				continue
			}
			e, size := w.estimates[min(depth, n)-1], float64(w.size)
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
		mean.Spread = 1 / math.Sqrt(sizes) // a guess, as one walk has no scatter to measure
		if count > 1 {
			mean.Spread = math.Sqrt(max(0, squares/sizes/mean.Nodes/mean.Nodes-1) / float64(count-1))
		}
		means = append(means, mean)
	}
}
