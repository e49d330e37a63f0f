package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/plybench/plybench/core/game"
)

var Flip = 1.0
var Gamma, Samples, MaxStages = 0.75, 200.0, 4.0

// EstimateAlphaBeta estimates the size of alpha-beta at depths from, from+2 and
// so on, until it passes survey.MaxNodes. The first is a real search, and should
// be one that takes a small part of survey.Spend.
//
// It cuts that search into subtrees, each with the window that it was given.
// Searching a sample of them two plies deeper shows how the whole grows, and
// yields the subtrees for the next round. Odd and even depths have different
// values, and so different windows, which is why it goes by twos.
func EstimateAlphaBeta[P any](ctx context.Context, g game.Game[P], evaluator game.Evaluator[P], path []P, from int, survey Survey) ([]Estimate, error) {
	if err := errors.Join(checkRequest(path, from), survey.check()); err != nil {
		return nil, err
	}
	start := time.Now()
	s := &subtreeSampler[P]{alphaBeta: newWalker(g, evaluator), random: survey.random()}
	// A subtree's depth is chosen so that a round can afford a few hundred.
	s.grain = max(min(from, 1), from-int(Samples))
	root := piece[P]{path: path, alpha: -game.Infinity, beta: game.Infinity, depth: from, weight: 1}
	counts, err := s.search(ctx, root)
	if err != nil {
		return nil, err
	}
	last := Estimate{Depth: from, Nodes: float64(counts.Nodes), Expanded: float64(counts.Expanded), Complete: s.guesses == 0}
	estimates := []Estimate{last}
	growth := math.Pow(last.Nodes, 2/float64(max(from, 1)))
	for last.Nodes <= survey.MaxNodes && !last.Complete && last.Depth+2 <= MaxDepth && len(s.pieces) > 0 {
		rounds := math.Ceil(math.Log(survey.MaxNodes/last.Nodes) / math.Log(max(growth, 1.5)))
		left := survey.Spend - time.Since(start)
		next, err := s.deepen(ctx, last, time.Duration(float64(left)/min(max(rounds, 1), MaxStages)))
		if err != nil {
			return nil, err
		}
		growth, last, estimates = next.Nodes/last.Nodes, next, append(estimates, next)
		if left < 0 {
			break
		}
	}
	return estimates, nil
}

// piece is a subtree of an alpha-beta search.
type piece[P any] struct {
	path        []P
	ply, depth  int
	alpha, beta game.Value
	Counts
	bound    bound
	weight   float64 // how many like it the whole tree is thought to have
	size     float64 // what its chance of being sampled goes by
	priority float64
}

type subtreeSampler[P any] struct {
	*alphaBeta[P]
	random *rand.Rand
	grain  int // the depth of a piece
	pieces []piece[P]
	got    bound
}

// search searches p, and adds the pieces that it falls into.
func (s *subtreeSampler[P]) search(ctx context.Context, p piece[P]) (Counts, error) {
	root := s.begin(ctx, p.path)
	s.ply = p.ply
	s.got = boundOf(s.cut(root, p.depth, p.alpha, p.beta), p.alpha, p.beta)
	return s.Counts, s.watch.err
}

// cut is [alphaBeta.value], noting each subtree at the depth of the grain.
func (s *subtreeSampler[P]) cut(p *P, depth int, alpha, beta game.Value) game.Value {
	if depth <= s.grain {
		before, guesses := s.Counts, s.guesses
		value := s.value(p, depth, alpha, beta)
		if s.guesses != guesses { // otherwise no deeper cutoff changes it
			s.pieces = append(s.pieces, piece[P]{
				path: append(slices.Clone(s.path), *p), ply: s.ply, depth: depth, alpha: alpha, beta: beta, weight: 1, bound: boundOf(value, alpha, beta),
				Counts: Counts{Nodes: s.Nodes - before.Nodes, Expanded: s.Expanded - before.Expanded},
			})
		}
		return value
	}
	s.Nodes++
	children := s.expand(p)
	if len(children) == 0 {
		return s.finalValue(p)
	}
	best := -game.Infinity
	for i := 0; i < len(children) && best < beta; i++ {
		if child := &children[i]; s.turnPasses(p, child) {
			best = max(best, -s.cut(child, depth-1, -beta, -max(alpha, best)))
		} else {
			best = max(best, s.cut(child, depth-1, max(alpha, best), beta))
		}
	}
	s.retract(children)
	return best
}

// minPieces is the fewest pieces that a round deepens, however short of time.
const minPieces = 12

// deepen estimates the search two plies deeper than last. It is Duffield, Lund
// and Thorup's priority sampling, which may stop after any number of pieces.
func (s *subtreeSampler[P]) deepen(ctx context.Context, last Estimate, spend time.Duration) (Estimate, error) {
	spent := softDeadline(ctx, spend)
	pool := s.pieces
	s.pieces = nil
	var open Estimate // the part of the tree that the pool stands for
	for i := range pool {
		p := &pool[i]
		open.Nodes += p.weight * float64(p.Nodes)
		open.Expanded += p.weight * float64(p.Expanded)
		p.size = p.weight * math.Pow(float64(p.Nodes), Gamma)
		p.priority = p.size / (1 - s.random.Float64())
	}
	slices.SortFunc(pool, func(a, b piece[P]) int { return cmp.Compare(b.priority, a.priority) })

	var grown []Counts
	var keep []float64
	var ends []int // where each one's own pieces end
	for len(grown) < len(pool) && (len(grown) < minPieces || !spent()) {
		p := pool[len(grown)]
		p.depth += 2
		counts, err := s.search(ctx, p)
		if err != nil {
			return last, err
		}
		k := 1.0
		if s.got&p.bound == 0 {
			k = Flip
		}
		keep = append(keep, k)
		grown, ends = append(grown, counts), append(ends, len(s.pieces))
	}

	threshold := 0.0
	if len(grown) < len(pool) {
		threshold = pool[len(grown)].priority
	}
	var before, nodes, expanded float64
	weights := make([]float64, len(grown))
	for i, counts := range grown {
		weights[i] = pool[i].weight * max(1, threshold/pool[i].size)
		weights[i] *= keep[i]
		before += weights[i] * float64(pool[i].Nodes)
		nodes += weights[i] * float64(counts.Nodes)
		expanded += weights[i] * float64(counts.Expanded)
	}
	// The pool's true size is known, which corrects the luck of the sample.
	scale, variance, begin := open.Nodes/before, 0.0, 0
	for i, counts := range grown {
		for j := begin; j < ends[i]; j++ {
			s.pieces[j].weight = weights[i] * scale
		}
		begin = ends[i]
		surprise := weights[i] * (float64(counts.Nodes)/nodes - float64(pool[i].Nodes)/before)
		variance += surprise * surprise * (1 - keep[i]*pool[i].weight/weights[i])
	}
	return Estimate{
		Depth:    last.Depth + 2,
		Nodes:    last.Nodes - open.Nodes + scale*nodes,
		Expanded: last.Expanded - open.Expanded + scale*expanded,
		Spread:   math.Sqrt(last.Spread*last.Spread + variance),
		Complete: len(s.pieces) == 0,
	}, nil
}
