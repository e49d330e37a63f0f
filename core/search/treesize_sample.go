package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/treesize"
)

// sampleNode is a node of alpha-beta's tree, which stands for weight nodes like it.
type sampleNode[P any] struct {
	position    P
	parent      *sampleNode[P]
	ply         int
	alpha, beta game.Value
	weight      float64
	// predicted is weight times a guess at the size of the subtree, in any unit that its ply shares.
	predicted float64
	priority  float64 // its place in the random order in which its ply is expanded
	chance    float64 // of its being expanded
	observed  float64 // the nodes that it and the nodes below it stand for
}

// treeSample samples the tree of alpha-beta a ply at a time. Each ply expands as many of its nodes as there is
// time for, the more likely the larger they look, and those then stand for the rest.
type treeSample[P any] struct {
	valueSearch[P]
	ctx     context.Context
	workers []sampleWorker[P] // one for each thread
	random  *rand.Rand
	root    []P
	depth   int
	// small is the size of the subtrees that are searched. Sampling them would be quicker, but each further ply adds to the error.
	small uint64

	plies     [][]sampleNode[P]
	searching bool // the nodes from here on are small
	total     treesize.Estimate
}

// A ply expands at least minExpanded nodes, however late it is, and no more than maxExpanded.
const minExpanded, maxExpanded = 6, 4000

func newTreeSample[P any](ctx context.Context, g game.Game[P], evaluator game.Evaluator[P], path []P, depth, threads int, survey treesize.Survey) (*treeSample[P], error) {
	const bytesAMicrosecond, microsecondsANode = 8, 100
	end, microseconds := time.Now().Add(survey.Spend), survey.Spend.Microseconds()
	if _, hashes := g.(game.Hasher[P]); !hashes {
		threads = 1 // they would have no table to share
	}
	p, err := newConfig(pvsAlgorithm, g, evaluator, Options{Threads: threads, TableBytes: min(bucketBytes+bytesAMicrosecond*microseconds, DefaultTableBytes/2)})
	if err != nil {
		return nil, err
	}
	s := &treeSample[P]{ctx: ctx, random: randomFor(survey), root: path, depth: depth, small: uint64(microseconds / microsecondsANode)}
	s.fillTable(ctx, p, path, depth, end)
	s.workers = make([]sampleWorker[P], p.Threads)
	for i := range s.workers {
		s.workers[i] = sampleWorker[P]{root: path, pvs: &s.threads[i]}
		s.workers[i].counter.init(p)
	}
	return s, nil
}

// sample makes one pass from the root, paced to finish at about end, and returns its estimate
// of the whole tree. It reports false if s.ctx ends first.
func (s *treeSample[P]) sample(end time.Time) (treesize.Estimate, bool) {
	s.plies, s.searching = make([][]sampleNode[P], s.depth+1), false
	s.total = treesize.Estimate{Depth: s.depth, Complete: true}
	s.plies[0] = []sampleNode[P]{{position: s.root[len(s.root)-1], alpha: -game.Infinity, beta: game.Infinity, weight: 1}}
	// However late it is, a deep ply gets some time: its nodes are cheap, and too few would spoil all.
	least := time.Until(end) / 25
	for ply := range s.plies {
		if len(s.plies[ply]) > 0 {
			s.samplePly(ply, max(time.Until(end)/3, least))
		}
		if expired(s.ctx) != nil {
			return treesize.Estimate{}, false
		}
	}
	s.total.Spread = s.spread()
	return s.total, true
}

// samplePly is Duffield, Lund and Thorup's priority sampling, which can stop after any node.
func (s *treeSample[P]) samplePly(ply int, spend time.Duration) {
	nodes, end := s.plies[ply], time.Now().Add(spend)
	s.searching = s.searching || s.areSmall(nodes)
	s.predictSizes(nodes, spend/3)
	// These random numbers are evenly spread along the ply, as Weyl's sequence is.
	var predicted float64
	for i, uniform := 0, s.random.Float64(); i < len(nodes); i++ {
		uniform = math.Mod(uniform+math.Phi, 1)
		nodes[i].priority = uniform / nodes[i].predicted
		predicted += nodes[i].predicted
	}
	slices.SortFunc(nodes, func(a, b sampleNode[P]) int { return cmp.Compare(a.priority, b.priority) })

	// A node's weight is not known until the last has been expanded, so all are expanded as if it were 1.
	expansions := s.expandInTurn(nodes[:min(len(nodes), maxExpanded)], end, spend/2)
	expanded, sure, kept := nodes[:len(expansions)], 0.0, 0.0
	for i := range expanded {
		at := &expanded[i]
		at.chance = 1
		if len(expanded) < len(nodes) {
			at.chance = min(1, at.predicted*nodes[len(expanded)].priority)
		}
		if at.chance < 1 {
			kept += at.predicted / at.chance
		} else {
			sure += at.predicted
		}
	}
	for i := range expanded {
		at := &expanded[i]
		if at.chance < 1 && kept > 0 { // the sum of all the predictions is known, so the sample is held to it
			at.chance *= kept / (predicted - sure)
		}
		at.weight, at.predicted = at.weight/at.chance, at.predicted/at.chance
		s.record(at, expansions[i])
	}
	s.plies[ply] = expanded
}

// areSmall reports whether the nodes of a ply are to be searched rather than sampled further. They are
// if the horizon is near, or if a few evenly spaced ones take no more than about s.small nodes on average.
func (s *treeSample[P]) areSmall(nodes []sampleNode[P]) bool {
	const tries, alwaysSmall = 8, 3
	left := s.depth - nodes[0].ply
	if left <= alwaysSmall || len(nodes) < tries {
		return left <= alwaysSmall
	}
	limited, w := withNodeLimit(s.ctx, tries*s.small+1), &s.workers[0]
	for try := range tries {
		w.counter.limits.charge(w.search(limited, &nodes[try*len(nodes)/tries], left).Nodes)
	}
	return expired(limited) == nil
}

// predictSizes searches each node to a lesser depth, as deep as there is time for.
func (s *treeSample[P]) predictSizes(nodes []sampleNode[P], spend time.Duration) {
	for i := range nodes {
		nodes[i].predicted = nodes[i].weight
	}
	if len(nodes) <= minExpanded {
		return
	}
	const growth = 25 // in two plies; about the most that alpha-beta has
	left := s.depth - nodes[0].ply
	for depth, end := 2-left%2, time.Now().Add(spend); depth < left; depth += 2 {
		start := time.Now()
		s.pool.forEach(len(s.workers), len(nodes), func(thread, i int) {
			nodes[i].predicted = nodes[i].weight * float64(s.workers[thread].search(s.ctx, &nodes[i], depth).Nodes)
		})
		if growth*time.Since(start) > time.Until(end) {
			return
		}
	}
}

func (s *treeSample[P]) record(at *sampleNode[P], f expansion[P]) {
	nodes := at.weight * float64(f.Nodes)
	s.total.Nodes += nodes
	s.total.Expanded += at.weight * float64(f.Expanded)
	s.total.Complete = s.total.Complete && !f.heuristic
	for _, next := range f.next {
		next.weight = at.weight
		s.plies[next.ply] = append(s.plies[next.ply], next)
	}
	for ; at != nil; at = at.parent {
		at.observed += nodes
	}
}

// spread adds up, over the plies, how far the expanded nodes strayed from their prediction.
func (s *treeSample[P]) spread() float64 {
	var variance float64
	for _, nodes := range s.plies {
		sampled := slices.DeleteFunc(slices.Clone(nodes), func(at sampleNode[P]) bool { return at.chance == 1 })
		var observed, predicted float64
		for _, at := range sampled {
			observed, predicted = observed+at.observed, predicted+at.predicted
		}
		// Two imagined nodes that stray as far as is usual keep a small sample from looking surer than it is.
		for _, at := range sampled {
			n, expected := float64(len(sampled)), at.predicted*observed/predicted
			stray := (n*(at.observed-expected)*(at.observed-expected) + 2*expected*expected) / (n + 1)
			variance += max(1-at.chance, 0) / max(at.weight*at.chance, 1) * stray
		}
	}
	return math.Sqrt(variance) / s.total.Nodes
}
