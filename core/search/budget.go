package search

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
)

var errOutOfNodes = errors.New("the search has used up its nodes")

// budget is the nodes that a deepening may still visit. It travels in the context, as a
// deadline does, and so reaches every thread. A nil budget is no limit.
type budget struct {
	whole int64
	left  atomic.Int64
}

type budgetKey struct{}

// withBudget returns a context that carries a budget of so many nodes, or ctx itself if that is 0.
// The limit applies only once [budget.resume] is called, which lets a deepening complete its first depth.
func withBudget(ctx context.Context, nodes uint64) context.Context {
	if nodes == 0 {
		return ctx
	}
	b := &budget{whole: int64(min(nodes, math.MaxInt64))}
	b.left.Store(math.MaxInt64)
	return context.WithValue(ctx, budgetKey{}, b)
}

// withNodeLimit is [withBudget] with a limit that applies at once.
func withNodeLimit(ctx context.Context, nodes uint64) context.Context {
	ctx = withBudget(ctx, nodes)
	budgetOf(ctx).resume(0)
	return ctx
}

func budgetOf(ctx context.Context) *budget {
	b, _ := ctx.Value(budgetKey{}).(*budget)
	return b
}

// resume puts the limit in force, less the nodes that have been visited so far.
func (b *budget) resume(visited uint64) {
	if b != nil {
		b.left.Store(b.whole - int64(visited))
	}
}

// spend takes nodes from b, and returns how many remain.
func (b *budget) spend(nodes uint64) uint64 {
	if b == nil {
		return math.MaxUint64
	}
	return uint64(max(b.left.Add(-int64(nodes)), 0))
}
