package search

import (
	"context"

	"github.com/plybench/plybench/core/game"
)

// rootSearch finds the exact value of root at one depth, given a guess at it.
type rootSearch[P any] func(s *pvs[P], root *P, depth int, guess game.Value) game.Value

// iterativeSearch is iterative deepening. It runs a rootSearch at each depth in turn, so that
// what one depth leaves in the table orders the moves of the next.
type iterativeSearch[P any] struct {
	sharedState
	searchRoot rootSearch[P]
	threads    []pvs[P]
	direct     bool // skip the shallower depths
	stride     int  // from one depth to the next, on the way to a given one
	keepTable  bool
	pv         []int
}

func newIterativeSearch[P any](p config[P], searchRoot rootSearch[P]) *iterativeSearch[P] {
	d := &iterativeSearch[P]{
		searchRoot: searchRoot,
		threads:    make([]pvs[P], p.Threads),
		direct:     p.Without&Deepening != 0,
		stride:     1,
		keepTable:  p.KeepTable,
		pv:         make([]int, 0, MaxDepth),
	}
	if p.Without&Stride == 0 {
		d.stride = 2
	}
	d.init(p.Options)
	for i := range d.threads {
		s := &d.threads[i]
		s.worker.init(p)
		s.gamePruning.init(p, s.alternates)
		s.anyOrder = true
		s.order.init(p)
		s.without, s.table, s.tableDepth, s.busy = p.Without, d.table, minTableDepth, d.busy
		s.hasher, _ = p.game.(game.Hasher[P])
		s.limits.stopped = &d.pool.stop
	}
	return d
}

func (d *iterativeSearch[P]) Search(ctx context.Context, path []P, depth int) (Result, error) {
	if d.direct || depth < 1 {
		return d.deepen(ctx, path, depths{depth, depth, 1})
	}
	return d.deepen(ctx, path, depths{(depth-1)%d.stride + 1, depth, d.stride})
}

// depths are those that a deepening takes in turn.
type depths struct{ from, to, stride int }

// deepen first forgets all that earlier searches learnt, unless it keeps its table, so that
// the same search always does the same work.
func (d *iterativeSearch[P]) deepen(ctx context.Context, path []P, all depths) (Result, error) {
	if err := checkRequest(path, all.to); err != nil {
		return Result{}, err
	}
	switch {
	case d.table == nil:
	case d.keepTable:
		d.table.newSearch()
	default:
		d.table.clear()
	}
	for i := range d.threads {
		d.threads[i].order.clearHistory()
	}
	// Values swing between odd and even depths, so the guess for a depth is the
	// value from two depths before.
	var guesses [2]game.Value
	return eachDepth(ctx, all, d.pv, func(depth int) (Result, error) {
		r, err := d.searchDepth(ctx, path, depth, guesses[depth%2])
		guesses[depth%2] = r.Value
		// Deepening stops at a proof, so a deeper cutoff would then do the same work.
		r.Complete, r.CompleteDepth = r.Proven, 0
		if r.Proven {
			r.CompleteDepth = depth
		}
		return r, err
	})
}

// searchDepth has every thread search the same depth. The first to finish has the exact result.
func (d *iterativeSearch[P]) searchDepth(ctx context.Context, path []P, depth int, guess game.Value) (Result, error) {
	if len(d.threads) == 1 { // apart from a race, which allocates
		return d.searchOn(ctx, &d.threads[0], path, depth, guess)
	}
	result, err := race(&d.pool, len(d.threads), func(thread int) (Result, error) {
		return d.searchOn(ctx, &d.threads[thread], path, depth, guess)
	})
	result.Counts = Counts{}
	for i := range d.threads {
		result.add(d.threads[i].Counts)
	}
	return result, err
}

func (d *iterativeSearch[P]) searchOn(ctx context.Context, s *pvs[P], path []P, depth int, guess game.Value) (Result, error) {
	return s.finish(d.searchRoot(s, s.begin(ctx, path), depth, guess), depth)
}

// eachDepth searches depths in turn until one is proven or fails. It returns
// the last result completed, with its line in pv and the counts of them all.
func eachDepth(ctx context.Context, all depths, pv []int, search func(depth int) (Result, error)) (Result, error) {
	var last Result
	keep := func(r Result) {
		pv = append(pv[:0], r.PV...)
		r.Counts, r.PV = last.Counts, pv
		last = r
	}
	for depth := all.from; depth <= all.to && !last.Proven; depth += all.stride {
		if depth > all.from {
			budgetOf(ctx).resume(last.Nodes)
			if err := expired(ctx); err != nil {
				return last, err
			}
		}
		r, err := search(depth)
		last.add(r.Counts)
		if err != nil {
			return last, err
		}
		keep(r)
	}
	// The depth that was stepped over may have been enough for the proof.
	if skipped := last.Depth - 1; last.Proven && all.stride > 1 && skipped > 0 && pliesToEnd(last.Value) != last.Depth {
		r, err := search(skipped)
		last.add(r.Counts)
		if err == nil && r.Proven {
			keep(r)
		}
	}
	return last, nil
}

// depthless is a built-in search that has no cutoff. It runs until the root is proven,
// ctx ends or it has visited maxNodes, unless that is 0.
type depthless[P any] interface {
	run(ctx context.Context, path []P, maxNodes uint64) (Result, error)
}

// Deepen searches at depths 1, 2 and so on up to maxDepth, until the result is
// proven or the deadline of ctx comes. It returns the last depth completed, with
// the counts of all. The built-in searches complete depth 1 whatever the
// deadline, so there is a move. A deadline that has passed is not an error.
//
// Only "mcts" ignores maxDepth, and it reports a Depth of 0. A search that is not built in
// is always given depths, whatever its [Algorithm] says.
//
// It also stops after maxNodes, unless that is 0. On one thread it always stops at the same node, which is past the
// limit by at most the moves of each position on its path. A search that is not built in stops only between two depths.
func Deepen[P any](ctx context.Context, s Searcher[P], path []P, maxDepth int, maxNodes uint64) (result Result, err error) {
	each := depths{min(1, maxDepth), maxDepth, 1}
	switch s := s.(type) {
	case depthless[P]:
		result, err = s.run(ctx, path, maxNodes)
	case *iterativeSearch[P]:
		result, err = s.deepen(withBudget(ctx, maxNodes), path, each)
	default:
		ctx := withBudget(ctx, maxNodes)
		result, err = eachDepth(ctx, each, nil, func(depth int) (Result, error) {
			if depth == 1 {
				return s.Search(context.WithoutCancel(ctx), path, depth)
			}
			return s.Search(ctx, path, depth)
		})
	}
	return result, unlessLimit(err)
}
