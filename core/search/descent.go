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

// site is a node of alpha-beta's tree, which stands for weight nodes like it.
type site[P any] struct {
	position    P
	parent      *site[P]
	ply         int
	alpha, beta game.Value
	weight      float64
	// promise is weight times a guess at the size of the subtree, in any unit that its ply shares.
	promise float64
	turn    float64 // its place in the random order in which its ply is opened
	chance  float64 // of its being opened
	found   float64 // the nodes that it and the sites below it stand for
}

// descent samples the tree of alpha-beta a ply at a time. Each ply opens as many of its sites as there is
// time for, the more likely the larger they look, and those then stand for the rest.
type descent[P any] struct {
	oracle[P]
	ctx     context.Context
	openers []opener[P] // one for each thread
	random  *rand.Rand
	root    []P
	depth   int
	// small is the size of the subtrees that are searched. Sampling them would be quicker, but each further ply adds to the error.
	small uint64

	plies     [][]site[P]
	searching bool // the sites from here on are small
	total     treesize.Estimate
	searched  treesize.Estimate // the part of total that small sites stand for
}

// A ply opens at least fewestOpened sites, however late it is, and no more than mostOpened.
const fewestOpened, mostOpened = 6, 4000

func newDescent[P any](ctx context.Context, g game.Game[P], evaluator game.Evaluator[P], path []P, depth, threads int, survey treesize.Survey) (*descent[P], error) {
	const bytesAMicrosecond, microsecondsANode = 8, 100
	end, microseconds := time.Now().Add(survey.Spend), survey.Spend.Microseconds()
	if _, hashes := g.(game.Hasher[P]); !hashes {
		threads = 1 // they would have no table to share
	}
	_, p, err := pose(pvsAlgorithm.Name, g, evaluator, Options{Threads: threads, TableBytes: min(bucketBytes+bytesAMicrosecond*microseconds, DefaultTableBytes/2)})
	if err != nil {
		return nil, err
	}
	s := &descent[P]{ctx: ctx, random: randomFor(survey), root: path, depth: depth, small: uint64(microseconds / microsecondsANode)}
	s.prime(ctx, p, path, depth, end)
	s.openers = make([]opener[P], p.Threads)
	for i := range s.openers {
		s.openers[i] = opener[P]{root: path, oracle: &s.threads[i]}
		s.openers[i].counter.init(p)
	}
	return s, nil
}

// sample makes one descent from the root, paced to finish at about end, and returns its estimate
// of the whole tree. It reports false if s.ctx ends first.
func (s *descent[P]) sample(end time.Time) (treesize.Estimate, bool) {
	s.plies, s.searching = make([][]site[P], s.depth+1), false
	s.total, s.searched = treesize.Estimate{Depth: s.depth, Complete: true}, treesize.Estimate{}
	s.plies[0] = []site[P]{{position: s.root[len(s.root)-1], alpha: -game.Infinity, beta: game.Infinity, weight: 1}}
	// However late it is, a deep ply gets some time: its sites are cheap, and too few would spoil all.
	least := time.Until(end) / 25
	for ply := range s.plies {
		if len(s.plies[ply]) > 0 {
			s.openPly(ply, max(time.Until(end)/3, least))
		}
		if expired(s.ctx) != nil {
			return treesize.Estimate{}, false
		}
	}
	s.total.Spread = s.spread()
	s.total.Seconds = s.searched.Seconds * s.total.Nodes / max(s.searched.Nodes, 1)
	return s.total, true
}

// openPly is Duffield, Lund and Thorup's priority sampling, which can stop after any site.
func (s *descent[P]) openPly(ply int, spend time.Duration) {
	sites, end := s.plies[ply], time.Now().Add(spend)
	s.searching = s.searching || s.areSmall(sites)
	s.guessSizes(sites, spend/3)
	// These random numbers are evenly spread along the ply, as Weyl's sequence is.
	var promised float64
	for i, luck := 0, s.random.Float64(); i < len(sites); i++ {
		luck = math.Mod(luck+math.Phi, 1)
		sites[i].turn = luck / sites[i].promise
		promised += sites[i].promise
	}
	slices.SortFunc(sites, func(a, b site[P]) int { return cmp.Compare(a.turn, b.turn) })

	// A site's weight is not known until the last has been opened, so all are opened as if it were 1.
	finds := s.openInTurn(sites[:min(len(sites), mostOpened)], end, spend/2)
	opened, sure, kept := sites[:len(finds)], 0.0, 0.0
	for i := range opened {
		at := &opened[i]
		at.chance = 1
		if len(opened) < len(sites) {
			at.chance = min(1, at.promise*sites[len(opened)].turn)
		}
		if at.chance < 1 {
			kept += at.promise / at.chance
		} else {
			sure += at.promise
		}
	}
	for i := range opened {
		at := &opened[i]
		if at.chance < 1 && kept > 0 { // the sum of all the promises is known, so the sample is held to it
			at.chance *= kept / (promised - sure)
		}
		at.weight, at.promise = at.weight/at.chance, at.promise/at.chance
		s.record(at, finds[i])
	}
	s.plies[ply] = opened
}

// areSmall reports whether the sites of a ply are to be searched rather than sampled further. They are
// if the cutoff is near, or if a few evenly spaced ones take no more than about s.small nodes on average.
func (s *descent[P]) areSmall(sites []site[P]) bool {
	const tries, alwaysSmall = 8, 3
	left := s.depth - sites[0].ply
	if left <= alwaysSmall || len(sites) < tries {
		return left <= alwaysSmall
	}
	limited, opener := withNodeLimit(s.ctx, tries*s.small+1), &s.openers[0]
	for try := range tries {
		opener.counter.watch.charge(opener.search(limited, &sites[try*len(sites)/tries], left).Nodes)
	}
	return expired(limited) == nil
}

// guessSizes searches each site to a lesser depth, as deep as there is time for.
func (s *descent[P]) guessSizes(sites []site[P], spend time.Duration) {
	for i := range sites {
		sites[i].promise = sites[i].weight
	}
	if len(sites) <= fewestOpened {
		return
	}
	const growth = 25 // in two plies; about the most that alpha-beta has
	left := s.depth - sites[0].ply
	for depth, end := 2-left%2, time.Now().Add(spend); depth < left; depth += 2 {
		start := time.Now()
		s.team.shareOut(len(s.openers), len(sites), func(thread, i int) {
			sites[i].promise = sites[i].weight * float64(s.openers[thread].search(s.ctx, &sites[i], depth).Nodes)
		})
		if growth*time.Since(start) > time.Until(end) {
			return
		}
	}
}

func (s *descent[P]) record(at *site[P], f find[P]) {
	nodes := at.weight * float64(f.Nodes)
	s.total.Nodes += nodes
	s.total.Expanded += at.weight * float64(f.Expanded)
	s.total.Complete = s.total.Complete && !f.guessed
	if f.seconds > 0 {
		s.searched.Nodes += nodes
		s.searched.Seconds += at.weight * f.seconds
	}
	for _, next := range f.next {
		next.weight = at.weight
		s.plies[next.ply] = append(s.plies[next.ply], next)
	}
	for ; at != nil; at = at.parent {
		at.found += nodes
	}
}

// spread adds up, over the plies, how far the opened sites strayed from their promise.
func (s *descent[P]) spread() float64 {
	var variance float64
	for _, sites := range s.plies {
		sampled := slices.DeleteFunc(slices.Clone(sites), func(at site[P]) bool { return at.chance == 1 })
		var found, promised float64
		for _, at := range sampled {
			found, promised = found+at.found, promised+at.promise
		}
		// Two imagined sites that stray as far as is usual keep a small sample from looking surer than it is.
		for _, at := range sampled {
			n, expected := float64(len(sampled)), at.promise*found/promised
			stray := (n*(at.found-expected)*(at.found-expected) + 2*expected*expected) / (n + 1)
			variance += max(1-at.chance, 0) / max(at.weight*at.chance, 1) * stray
		}
	}
	return math.Sqrt(variance) / s.total.Nodes
}
