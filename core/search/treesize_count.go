package search

import (
	"context"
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

// CountAlphaBeta is several times quicker than the search. A position that comes again with the
// same window has the same subtree, so that is looked up and not searched.
func (t *sampler[P]) CountAlphaBeta(ctx context.Context, survey treesize.Survey) (counts []treesize.Estimate, err error) {
	hasher, ok := t.game.(game.Hasher[P])
	if !ok {
		return nil, nil
	}
	limited, cancel := context.WithTimeout(ctx, survey.Spend)
	defer cancel()
	s := &subtreeCounter[P]{hasher: hasher, counted: make([]subtreeCount, 1<<min(bits.Len64(uint64(survey.Spend.Microseconds())), maxCountBits))}
	s.init(t.config)
	for last := (treesize.Estimate{}); wantsDeeper(survey, last) && !last.Complete; counts = append(counts, last) {
		s.value(s.begin(limited, t.path), last.Depth+1, -game.Infinity, game.Infinity)
		if s.limits.err != nil {
			break
		}
		last = treesize.Estimate{Depth: last.Depth + 1, Nodes: float64(s.Nodes), Expanded: float64(s.Expanded), Complete: s.evaluations == 0}
	}
	return counts, ctx.Err()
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
	hasher  game.Hasher[P]
	counted []subtreeCount
}

// value is [alphaBeta.value], with the counts of a repeated subtree taken from the table.
func (s *subtreeCounter[P]) value(p *P, depth int, alpha, beta game.Value) game.Value {
	if depth < minLookupDepth {
		return s.alphaBeta.value(p, depth, alpha, beta)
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
		alpha = max(alpha, best)
		if child := &children[i]; s.turnPasses(p, child) {
			best = max(best, -s.value(child, depth-1, -beta, -alpha))
		} else {
			best = max(best, s.value(child, depth-1, alpha, beta))
		}
	}
	s.retract(children)
	return best
}
