package search

import (
	"context"
	"errors"
	"math/bits"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/treesize"
)

const (
	// Below minLookupDepth, a subtree is quicker to search than to look up.
	minLookupDepth = 4
	// The table has an entry for about every microsecond of the survey, up to this many.
	maxCountBits = 20
)

// EstimateAlphaBeta is several times quicker than the search. A position that comes again with the
// same window has the same subtree, so that is looked up and not searched.
func (t *sampler[P]) EstimateAlphaBeta(ctx context.Context, from int, survey treesize.Survey) ([]treesize.Estimate, error) {
	hasher, ok := t.game.(game.Hasher[P])
	if !ok {
		return nil, nil
	}
	limited, cancel := context.WithTimeout(ctx, survey.Spend)
	defer cancel()
	s := newSubtreeCounter(t.config, hasher, min(bits.Len64(uint64(survey.Spend.Microseconds())), maxCountBits))
	var estimates []treesize.Estimate
	for last := (treesize.Estimate{Depth: from - 1}); wantsDeeper(survey, last) && !last.Complete; {
		last = s.count(limited, t.path, last.Depth+1)
		if last.AtLeast {
			break
		}
		estimates = append(estimates, last)
	}
	return estimates, ctx.Err()
}

func (t *sampler[P]) Count(ctx context.Context, depth int, maxNodes uint64) (treesize.Estimate, error) {
	hasher, ok := t.game.(game.Hasher[P])
	if !ok || t.visits == OwnTree {
		return treesize.Estimate{}, errors.New("only a search with fixed counts can be tallied, and only in a game.Hasher")
	}
	if err := checkDepth(depth); err != nil {
		return treesize.Estimate{}, err
	}
	s := newSubtreeCounter(t.config, hasher, min(2*depth, maxCountBits+2))
	s.unpruned = t.visits == WholeTree
	return s.count(withNodeLimit(ctx, maxNodes), t.path, depth), ctx.Err()
}

// subtreeCount is what alpha-beta does below one position, at one depth and in one window.
type subtreeCount struct {
	key, nodes, expanded uint64
	value                game.Value
	heuristic            bool
}

// subtreeCounter is alpha-beta that keeps the counts of each subtree, and reuses it when the subtree comes again.
type subtreeCounter[P any] struct {
	alphaBeta[P]
	hasher   game.Hasher[P]
	counted  []subtreeCount
	unpruned bool // it counts minimax, by never narrowing the window
}

func newSubtreeCounter[P any](p config[P], hasher game.Hasher[P], tableBits int) *subtreeCounter[P] {
	s := &subtreeCounter[P]{hasher: hasher, counted: make([]subtreeCount, 1<<tableBits)}
	s.init(p)
	return s
}

func (s *subtreeCounter[P]) count(ctx context.Context, path []P, depth int) treesize.Estimate {
	s.value(s.begin(ctx, path), depth, -game.Infinity, game.Infinity)
	stopped := s.limits.err != nil
	return treesize.Estimate{
		Depth: depth, Nodes: float64(s.Nodes), Expanded: float64(s.Expanded), Complete: s.evaluations == 0 && !stopped, AtLeast: stopped,
	}
}

// value is [alphaBeta.value], with the counts of a repeated subtree taken from the table.
func (s *subtreeCounter[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	if depth < minLookupDepth && (!s.unpruned || depth < 2) {
		return s.alphaBeta.value(p, depth, alpha, beta)
	}
	if depth < minLookupDepth-1 {
		return s.search(p, depth, alpha, beta)
	}
	key := s.hasher.Hash(p) ^ game.Mix(uint64(depth)<<48|uint64(s.ply)<<32|uint64(uint16(alpha))<<16|uint64(uint16(beta)))
	t := &s.counted[key&uint64(len(s.counted)-1)]
	if t.key != key {
		nodes, expanded, evaluations := s.Nodes, s.Expanded, s.evaluations
		value := s.search(p, depth, alpha, beta)
		*t = subtreeCount{key, s.Nodes - nodes, s.Expanded - expanded, value, s.evaluations != evaluations}
		return value
	}
	s.Nodes += t.nodes
	s.Expanded += t.expanded
	if t.heuristic {
		s.evaluations++
	}
	return t.value
}

// search is [alphaBeta.value] for one node, with its children going through the table.
func (s *subtreeCounter[P]) search(p *P, depth int, alpha, beta game.Value) game.Value {
	s.Nodes++
	children := s.expand(p)
	if len(children) == 0 {
		return s.terminalValue(p)
	}
	best := -game.Infinity
	for i := 0; i < len(children) && best < beta; i++ {
		if !s.unpruned {
			alpha = max(alpha, best)
		}
		if child := &children[i]; s.turnPasses(p, child) {
			best = max(best, -s.value(child, depth-1, -beta, -alpha))
		} else {
			best = max(best, s.value(child, depth-1, alpha, beta))
		}
	}
	s.retract(children)
	return best
}
